width = int(input("Enter the width: "))
height = int(input("Enter the height: "))
print(f"The rectangle's area is {width * height}")
