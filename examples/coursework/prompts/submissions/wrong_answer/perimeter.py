width = int(input("How wide? "))
height = int(input("How high? "))
print("Area:", 2 * (width + height))
