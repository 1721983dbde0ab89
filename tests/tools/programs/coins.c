/* The coin game as a student might write it. The argument names a mistake. */
#include <stdio.h>
#include <string.h>

static const char *mistake = "";
static int is(const char *name) { return strcmp(mistake, name) == 0; }

int main(int argc, char *argv[]) {
    if (argc > 1) mistake = argv[1];
    int coins, take;
    char first = 'S';
    printf("WIEVIELE MUENZEN LIEGEN AUF DEM TISCH? ");
    if (scanf("%d", &coins) != 1) return 1;
    if (is("fixed-count")) coins = 21;
    if (!is("never-asks")) {
        printf("Wer beginnt, Spieler oder Computer? (S/C) ");
        if (scanf(" %c", &first) != 1) return 1;
    }
    int computers_turn = !is("ignores-who") && (first == 'C') != is("swaps-who");
    for (;; computers_turn = !computers_turn) {
        if (computers_turn) {
            take = is("takes-none") ? coins % 4 : is("takes-too-many") ? 3 : coins % 4 ? coins % 4 : 1;
            printf("Ich nehme %d Muenze(n).\n", take);
        } else for (;;) {
            if (!is("hides-the-count")) printf("Auf dem Tisch: %d Muenzen\n", coins);
            printf("Wieviele Muenzen nehmen Sie? ");
            if (scanf("%d", &take) != 1) return 1;
            int too_few = is("allows-0") ? take < 0 : is("allows-negative") ? take == 0 : take < 1;
            int too_many = take > (is("allows-4") ? 4 : is("refuses-3") ? 2 : 3);
            if (!too_few && !too_many && (take <= coins || is("allows-more"))) break;
            puts("Ungueltige Eingabe!");
        }
        coins -= take;
        if (coins <= is("ends-early")) break;
    }
    puts(computers_turn != is("wrong-winner") ? "Ich habe gewonnen!" : "Sie haben gewonnen!");
    return 0;
}
