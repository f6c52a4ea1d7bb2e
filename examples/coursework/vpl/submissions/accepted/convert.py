celsius = float(input("Celsius: "))
print("Too cold!" if celsius < -273.15 else f"{celsius * 9 / 5 + 32} F")
