def read_side(name):
    side = int(input(name + ": "))
    if side <= 0:
        raise ValueError("a side cannot be negative")
    return side


width = read_side("Width")
height = read_side("Height")
print("The area is", width * height)
