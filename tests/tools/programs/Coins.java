import java.util.Scanner;

/** The coin game with umlauts and a computer that tries every move. */
public class Coins {
    static boolean wins(int coins) {
        boolean found = false;
        for (int take = 1; take <= Math.min(3, coins); take++) found |= !wins(coins - take);
        return found;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.println("M\u00f6chtest du anfangen? (ja/nein)");
        boolean mine = in.next().equals("nein");
        System.out.println("Wie viele M\u00fcnzen?");
        int coins = in.nextInt();
        while (coins > 0) {
            int take = 1;
            if (mine) {
                while (take < Math.min(3, coins) && wins(coins - take)) take++;
                System.out.println("Zug des Computers: " + take);
            } else {
                System.out.println("\u00dcbrig: " + coins + " M\u00fcnzen\nDein Zug:");
                take = in.nextInt();
                if (take < 1 || take > Math.min(3, coins)) {
                    System.out.println("Ung\u00fcltig!");
                    continue;
                }
            }
            coins -= take;
            mine = !mine;
        }
        System.out.println(mine ? "Gl\u00fcckwunsch, du gewinnst!" : "Leider verloren.");
    }
}
