print("Hello, " + (input("Name: ") or "world") + "!")
