"""A right coin game in English, with a drawing and a computer that plays at random."""

import random

print("Rules: take 1 to 3 coins. Whoever takes the last one wins.")
coins = int(input("How many coins are on the table? "))
my_turn = input("Who begins, player or computer? (P/C) ").lower() == "c"
while coins:
    if my_turn:
        take = random.randint(1, min(3, coins))
        print(f"The computer takes {take}, {coins - take} left.")
    else:
        print("(1)" * coins)
        while not 1 <= (take := int(input("Your move (1-3): "))) <= min(3, coins):
            print("No, you can't take that.")
    coins -= take
    my_turn = not my_turn
print("You win!" if my_turn else "Sorry, you lose.")
