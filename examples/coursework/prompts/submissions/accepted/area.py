width = int(input("Width: "))
height = int(input("Height: "))
print("The area is", width * height)
