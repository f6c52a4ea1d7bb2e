class Account:
    def __init__(self, opening: int) -> None:
        self.held = opening

    def deposit(self, amount: int) -> None:
        self.held += amount

    def withdraw(self, amount: int) -> bool:
        if amount >= self.held:
            return False
        self.held -= amount
        return True

    def balance(self) -> int:
        return self.held
