/* The coin game as a student might write it. The arguments name variations and mistakes. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static char **variants;
static int pile, computers_number, latest_take, lost;

static int is(const char *name) {
    for (char **variant = variants; *variant; variant++) {
        if (strcmp(*variant, name) == 0) return 1;
    }
    return 0;
}

static int ask(const char *question) {
    int number, read;
    for (;;) {
        if (is("one-prompt")) printf("%s\nBitte eine ganze Zahl eingeben: ", question);
        else printf("%s", question);
        if ((read = scanf("%d", &number)) == 1) return number;
        while (is("spins-silently")) {}
        if (read == EOF || (!is("spins-on-x") && scanf("%*s") == EOF)) exit(1);
    }
}

static int ask_coins(void) {
    int coins;
    if (is("never-asks-coins")) return is("twelve") ? 12 : 13;
    do coins = ask(is("vague") ? "Startmenge? " : is("at-least-12") ? "Anzahl (12 bis 40): " : "WIEVIELE MUENZEN LIEGEN AUF DEM TISCH? ");
    while (coins < (is("at-least-12") ? 12 : 1));
    return is("fixed-count") ? 21 : coins;
}

static int computer_begins(void) {
    char first[16];
    if (is("never-asks")) return 0;
    if (is("by-lot")) {
        const char *question = "1. Play\n2. Play as well\nHow many is your pick: ";
        while (ask(question) > 2) question = "Just 1 or 2: ";
        return rand() % 2;
    }
    if (is("lot")) {
        int choice = ask("Wer beginnt?\n1) Zufall\n2) Mensch\n3) Computer\nWahl: ");
        return choice == 1 ? rand() % 2 : choice == 3;
    }
    if (is("zero-one")) return !ask("Wollen Sie beginnen? 0 = nein, 1 = ja: ");
    printf(is("words") ? "Wer beginnt, 'mensch' oder 'pc'? " : "Wer beginnt, Spieler oder Computer? (S/C) ");
    if (scanf("%15s", first) != 1) exit(1);
    return !is("ignores-who") && (strcmp(first, is("words") ? "pc" : "C") == 0) != is("swaps-who");
}

static int computers_move(int coins) {
    int take = is("takes-none") ? coins % 4 : is("takes-too-many") ? 3 : coins % 4 && !is("timid") ? coins % 4 : 1;
    if (is("careless") && coins % 4 == 0) take = 1 + rand() % 3;
    if (is("pauses")) sleep(2);
    if (is("throws") && coins < 9 && rand() % 2) exit(puts("Exception in thread main") > 0);
    if (is("opens") && coins == pile) printf("Ich eroeffne mit %d.\n", take);
    else if (is("verbs")) printf("Ich ziehe von %d Muenzen %d ab.\n", coins, take);
    else if (is("varied") && rand() % 2) printf("I'll take %d, and that's a good one.\n", take);
    else if (is("numbered")) printf("Spieler %d nimmt %d.\n", computers_number, take);
    else if (!is("hides-the-take")) printf("Ich nehme %d Muenze(n).\n", take);
    latest_take = take;
    return take + (is("cheats") && coins == 7);
}

static int players_move(int coins) {
    if (is("last-forced") && coins == 1) return puts("Die letzte ist Ihre.") >= 0;
    for (int tries = 0;; tries++) {
        if (is("screen")) printf("Zuletzt nahm der Computer: %d\n", latest_take);
        if (is("draws")) printf("%.*s\n", coins, "||||||||||||||||||||||||||||||||");
        else if (is("brackets")) printf("%.*s\n", 3 * coins, "(o)(o)(o)(o)(o)(o)(o)(o)(o)(o)(o)(o)(o)(o)(o)(o)(o)(o)(o)(o)(o)");
        else if (!is("hides-the-count")) printf("Auf dem Tisch: %d Muenzen\n", coins);
        int take = ask(is("no-prompt") || is("one-prompt") ? "" : "Wieviele Muenzen nehmen Sie? ");
        int too_few = is("allows-0") ? take < 0 : is("allows-negative") ? take == 0 : take < 1;
        int too_many = take > (is("allows-4") ? 4 : is("refuses-3") ? 2 : 3);
        if (!too_few && !too_many && (take <= coins || is("allows-more"))) return take;
        if (is("checks-once") && tries == 1) return take;
        if (is("loses-one") && coins > 3) lost++;
        puts("Erlaubt sind 1 bis 3 Muenzen!");
    }
}

int main(int argc, char *argv[]) {
    variants = argv + (argc > 0);
    srand(time(NULL));
    if (is("pauses")) sleep(8);
    int last_wins = !is("wrong-winner");
    if (is("menu")) last_wins = ask("1) Wer die letzte nimmt, verliert\n2) Wer die letzte nimmt, gewinnt\nWahl: ") == 2;
    int computers_turn = is("who-first") && computer_begins();
    int coins = pile = ask_coins();
    if (!is("who-first")) computers_turn = computer_begins();
    computers_number = computers_turn ? 1 : 2;
    for (;; computers_turn = !computers_turn) {
        coins -= computers_turn ? computers_move(coins) : players_move(coins);
        if (lost && coins > 1) coins--;
        lost = 0;
        if (coins <= is("ends-early")) break;
    }
    int computer_wins = computers_turn == last_wins || is("always-wins");
    if (is("no-winner")) puts("Das Spiel ist aus.");
    else if (is("numbered")) printf("Spieler %d hat gewonnen.\n", computer_wins ? computers_number : 3 - computers_number);
    else if (is("strangers")) puts(computer_wins ? "AI wins." : "Player 1 wins.");
    else if (is("latin")) puts(computer_wins ? "Vici." : "Vicisti.");
    else puts(computer_wins ? "Ich habe gewonnen!" : "Sie haben gewonnen!");
    if (is("brackets")) ask("Noch ein Spiel? (j/n) ");
    if (is("score")) printf("Stand: Mensch %d, Maschine %d\n", !computer_wins, computer_wins);
    return 0;
}
