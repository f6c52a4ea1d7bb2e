width = input("Width: ")
height = input("Height: ")
print("Area:", width * height)
