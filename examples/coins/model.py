"""Reads an amount in cents, and prints the fewest coins that pay it."""

cents = int(input("Amount in cents: "))
if cents < 0:
    print("The amount must not be negative.")
else:
    print("Your coins:")
    total = 0
    for coin in (25, 10, 5, 1):
        count, cents = divmod(cents, coin)
        total += count
        if count:
            print(f"{count} x {coin}")
    print(f"Total: {total}")
