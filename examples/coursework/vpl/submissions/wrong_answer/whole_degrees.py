celsius = int(input("Celsius: "))
print("Too cold!" if celsius < -273 else celsius * 9 // 5 + 32)
