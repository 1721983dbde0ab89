"""A right coin game in English, with pauses, a rematch and a computer that plays at random."""

import random


def play(name):
    coins = int(input("How many coins are on the table? "))
    my_turn = input("Should the computer go first? (true/false) ") == "true"
    while coins:
        if my_turn:
            input("Press Enter to see my move.")
            take = random.randint(1, min(3, coins))
            print(f"HAL selects {'one coin' if take == 1 else f'{take} coins'}.")
        else:
            print("There is 1 coin." if coins == 1 else f"There are {coins} coins.")
            while (
                not 1
                <= (take := int(input(f"{name}, your move (1-{min(3, coins)}): ")))
                <= min(3, coins)
            ):
                print(f"No, you can't take {take} coins.")
        coins -= take
        my_turn = not my_turn
    print(f"{name if my_turn else 'HAL'} wins!")


print("Rules: take 1 to 3 coins. Whoever takes the last one wins.")
player = input("What is your name? ")
play(player)
while input("Play again? (y/n) ") == "y":
    play(player)
