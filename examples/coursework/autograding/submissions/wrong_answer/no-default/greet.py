print("Hello, " + input("Name: ") + "!")
