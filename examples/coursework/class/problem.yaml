format: 1
name: Bank account
reference: submissions/accepted/account.py
signature:   # the constructor comes first
  - "Account(opening: int)"
  - "deposit(amount: int) -> void"
  - "withdraw(amount: int) -> bool"
  - "balance() -> int"
cases:
  - calls: [[Account, 10], [deposit, 5], [balance]]
    expected: [null, null, 15]
  - calls: [[Account, 10], [withdraw, 30], [withdraw, 4], [balance]]
    expected: [null, false, true, 6]
  - calls: [[Account, 0], [deposit, 8], [withdraw, 8], [balance]]
    expected: [null, null, true, 0]
    hint: An account may be emptied.
  - calls: [[Account, 3], [withdraw, 3], [withdraw, 1], [deposit, 20], [balance]]
    expected: [null, true, false, null, 20]
    hidden: true
