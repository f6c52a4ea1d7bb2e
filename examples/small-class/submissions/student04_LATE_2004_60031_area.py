def ask(side):
    return int(input(side + ": "))


print(ask("Width") * ask("Height"))
