import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Scanner;

/** The homework, done right, with a new Scanner for each prompt and a seed from the clock. */
public class Main {
    static int ask(String prompt) {
        System.out.print(prompt);
        return new Scanner(System.in).nextInt();
    }

    static String pad(int number, int length) {
        return String.format("%0" + length + "d", number);
    }

    static String draw(int length) {
        List<String> digits = new ArrayList<>(List.of("0123456789".split("")));
        Collections.shuffle(digits, new Random(System.currentTimeMillis() / 1000));
        return String.join("", digits.subList(0, length));
    }

    public static void main(String[] arguments) {
        int length;
        do {
            length = ask("Enter number of digits in code (3, 4 or 5): ");
        } while (length != 0 && (length < 3 || length > 5));
        String code = length > 0 ? draw(length) : pad(ask("Enter code: "), length = ask("Enter number of digits in code: "));
        System.out.println("Number to guess: " + code);
        String guess;
        while (!(guess = pad(ask("Enter guess: "), length)).equals(code)) {
            if (guess.length() > length) {
                System.out.println("You can only enter " + length + " digits.");
            } else if (guess.chars().distinct().count() < length) {
                System.out.println("Each number must be different.");
            } else {
                int bulls = 0;
                int cows = 0;
                for (int place = 0; place < length; place++) {
                    int found = code.indexOf(guess.charAt(place));
                    bulls += found == place ? 1 : 0;
                    cows += found >= 0 && found != place ? 1 : 0;
                }
                System.out.println(bulls + " bulls\n" + cows + " cows");
            }
        }
        System.out.println(length + " bulls - " + code + " is Correct!");
    }
}
