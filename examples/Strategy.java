/* A starter for Viele Bits. Only nextGuess needs your work.
 *
 *   spiel pruefung bits -- java Strategy.java
 *
 * System.out is for guesses alone; print your own notes to System.err.
 */
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

public class Strategy {
    record Turn(int guess, int hint) {}

    /** Chooses a number from 0 to 255, given this game's turns so far. */
    static int nextGuess(List<Turn> history) {
        return history.size(); // 0, 1, 2, ...: far too slow
    }

    public static void main(String[] arguments) {
        List<Turn> history = new ArrayList<>();
        Scanner input = new Scanner(System.in);
        while (input.hasNextLine()) {
            String line = input.nextLine();
            if (line.startsWith("Spiel ")) {
                history.clear();
            } else if (line.startsWith("Hinweis fuer ")) {
                String[] words = line.split("[ :]+");
                history.add(new Turn(Integer.parseInt(words[2]), Integer.parseInt(words[3])));
            } else if (line.startsWith("Bitte eine Zahl")) {
                System.out.println(nextGuess(history));
            }
        }
    }
}
