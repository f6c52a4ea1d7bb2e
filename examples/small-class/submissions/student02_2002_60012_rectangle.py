w = int(input("Width? "))
h = int(input("Height? "))
print("Area:", w + w + h + h)
