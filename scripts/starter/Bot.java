// A starter bot for Bullpen, for Java 11 or later. It plays badly until you rewrite nextGuess.
//
//   java Bot.java HOST PORT                     plays one game by itself
//   java Bot.java HOST PORT sudoku [LEVEL]      tries one Sudoku, and shows what is wrong
//   java Bot.java HOST PORT join ROOM NAME      plays in a room until you press Ctrl-C
//   java Bot.java HOST PORT join ROOM NAME 17   shows your game in round 17
//   java Bot.java HOST PORT login TOKEN         plays one attempt at an assignment
//
// Add --tls if the server uses TLS, and --keep-going to give up a graded game that goes wrong.

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.*;
import java.net.*;
import java.nio.file.*;
import java.util.*;
import javax.net.ssl.*;

public class Bot {
    /** Returns a guess, such as "0427". Each clue is an earlier guess, its bulls and its cows. */
    static String nextGuess(int digits, List<Clue> clues) {
        return randomCode(digits);
    }

    /** Only for Sudoku. The grid is 81 characters, row by row. Replace each "." with its digit. */
    static String solveSudoku(String grid) {
        return grid.replace('.', '1');
    }

    // You need not change anything below this line.

    static class Clue {
        final String guess;
        final int bulls, cows;

        Clue(String guess, String bulls, String cows) {
            this.guess = guess;
            this.bulls = Integer.parseInt(bulls);
            this.cows = Integer.parseInt(cows);
        }
    }

    static String randomCode(int digits) {
        List<String> all = Arrays.asList("0123456789".split(""));
        Collections.shuffle(all);
        return String.join("", all.subList(0, digits));
    }

    /** A line such as "OK scored bulls=1 cows=2 -- prose", and the table's rows before it. */
    static class Message {
        String status, word, prose;
        Map<String, String> fields = new HashMap<>();
        List<String[]> rows = new ArrayList<>();

        boolean is(String... words) { return Arrays.asList(words).contains(word); }
        boolean has(String key) { return fields.containsKey(key); }
        String get(String key) { return fields.getOrDefault(key, ""); }
        int number(String key) { return Integer.parseInt(get(key)); }
    }

    static Socket socket;
    static BufferedReader lines;
    static final Deque<Message> events = new ArrayDeque<>();
    static PrintStream log; // In a room, every game is written to this file.
    static boolean stopsAtFault; // In an assignment, a bug must not use up the attempt.

    /** Writes a line to the log. Outside a solo game, it is printed only if show is true. */
    static void note(String label, String text, boolean show) {
        if (show || label.equals("Game")) System.out.println(show ? label + ": " + text : text);
        if (log != null) log.println(label + ": " + text);
    }

    static void stop(String why) {
        System.err.println(why);
        System.exit(1);
    }

    static void connect(String host, int port, boolean tls) throws IOException {
        socket = new Socket();
        socket.connect(new InetSocketAddress(host, port), 10_000);
        if (tls) {
            SSLSocketFactory factory = (SSLSocketFactory) SSLSocketFactory.getDefault();
            SSLSocket secure = (SSLSocket) factory.createSocket(socket, host, port, true);
            SSLParameters parameters = secure.getSSLParameters();
            parameters.setEndpointIdentificationAlgorithm("HTTPS");
            secure.setSSLParameters(parameters);
            socket = secure;
        }
        lines = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
        events.clear();
        socket.setSoTimeout(10_000);
        if (!read().is("hello")) throw new IOException("that is not Bullpen's port for programs");
        socket.setSoTimeout(0);
    }

    static Message read() throws IOException {
        Message message = new Message();
        String line;
        while ((line = lines.readLine()) != null && line.startsWith("|")) {
            message.rows.add(line.substring(1).trim().split(" +"));
        }
        if (line == null) throw new IOException("the server closed the connection");
        String[] parts = line.split(" -- ", 2), words = parts[0].split(" ");
        message.status = words[0];
        message.word = words.length > 1 ? words[1] : "";
        message.prose = parts.length > 1 ? parts[1] : "";
        for (String word : words) {
            String[] pair = word.split("=", 2);
            if (pair.length == 2) message.fields.put(pair[0], pair[1]);
        }
        if (message.get("cause").equals("resumed")) stop("Another copy of this bot has taken its seat. Give each copy its own name.");
        if (message.is("kicked", "closed") || message.get("reason").equals("replaced")) stop(message.prose);
        return message;
    }

    /** Sends a command and returns its reply. Events that come first are kept for later. */
    static Message ask(String command) throws IOException {
        socket.getOutputStream().write((command.replace('\n', ' ') + "\n").getBytes(UTF_8));
        Message message;
        while ((message = read()).status.equals("*")) events.add(message);
        return message;
    }

    static Message require(String command) throws IOException {
        Message reply = ask(command);
        if (reply.is("bad-token")) stop("That token is wrong. Use the latest one that your course gave you.");
        if (!reply.status.equals("OK")) stop("The server refused: " + reply.prose);
        return reply;
    }

    /** Plays a game from wherever it has got to. Returns false if a pause has left it unfinished. */
    static boolean play(Message game, String label) throws IOException {
        // With IN, a move that comes too late for its round cannot count in the next.
        String prefix = game.has("round") ? "IN " + game.get("round") + " " : "", move = "", answer = "";
        boolean isSudoku = game.get("game").equals("sudoku");
        Message reply = ask(prefix + (isSudoku ? "SHOW" : "HISTORY"));
        if (reply.is("board")) {
            String givens = reply.get("givens"), grid = reply.get("grid");
            note(label, "puzzle   " + givens, false);
            answer = solveSudoku(givens);
            if (answer == null || answer.length() != 81) {
                note(label, "solveSudoku must return a string of 81 digits, not " + answer + ".", true);
                answer = grid;
            }
            note(label, "answer   " + answer, false);
            for (int i = 0; i < 81 && reply.is("board", "placed"); i++) {
                if (givens.charAt(i) != '.' || answer.charAt(i) == grid.charAt(i)) continue;
                move = "PUT " + (i / 9 + 1) + (i % 9 + 1) + answer.charAt(i);
                reply = ask(prefix + move);
            }
        } else if (reply.is("history")) {
            List<Clue> clues = new ArrayList<>();
            reply.rows.stream().skip(1).forEach(row -> clues.add(new Clue(row[1], row[2], row[3])));
            int limit = game.has("limit") ? game.number("limit") : 20;
            while (reply.is("history", "scored") && clues.size() < limit) {
                move = "GUESS " + nextGuess(game.number("digits"), new ArrayList<>(clues));
                reply = ask(prefix + move);
                if (!reply.has("bulls")) break;
                Clue clue = new Clue(reply.get("guess"), reply.get("bulls"), reply.get("cows"));
                clues.add(clue);
                note(label, clue.guess + ": bulls " + clue.bulls + ", cows " + clue.cows, false);
            }
        }
        if (reply.is("paused", "no-game", "past-due", "store-failed")) {
            note(label, reply.prose, true);
            return reply.is("no-game");
        }
        // In a contest, the server names the round and the move before it gives the reason.
        String reason = reply.prose.replaceFirst(".* was refused\\. ", "");
        if (reply.status.equals("ERR")) note(label, "the server refused " + move + ". " + reason, true);
        if (reply.is("board", "placed")) note(label, "the answer is not the solution.", true);
        if (!reply.is("won", "lost")) {
            if (stopsAtFault) stop("Your attempt is still open. Fix the bot, and run it again.");
            reply = ask(prefix + "GIVEUP");
        }
        if (reply.has("solution")) {
            String solution = reply.get("solution"), marks = "";
            for (int i = 0; i < 81; i++) marks += answer.charAt(i) == solution.charAt(i) ? " " : "^";
            note(label, "solution " + solution, false);
            note(label, "wrong    " + marks, false);
        }
        String after = " after " + reply.get("tries") + (reply.get("tries").equals("1") ? " try" : " tries");
        if (reply.has("tries")) note(label, reply.word + (isSudoku ? "" : after), true);
        return !reply.is("paused", "store-failed");
    }

    /** The same key always gets the same seat, so the bot can be run again after a crash. */
    static String key(String name) throws IOException {
        Path file = Path.of("bullpen-" + name + ".key");
        if (!Files.exists(file)) Files.writeString(file, UUID.randomUUID().toString().replace("-", ""));
        return Files.readString(file).trim();
    }

    static void playInRoom(String joinCommand) throws IOException {
        Message event = require(joinCommand), game = event.get("outcome").equals("playing") ? event : null;
        System.out.println((event.is("joined") ? "Joined" : "Resumed") + " as " + event.get("name") + ". " + event.prose);
        note("Seat", event.word, false);
        for (; ; event = events.isEmpty() ? read() : events.remove()) {
            String label = event.is("match") ? "Match" : "Round " + event.get("round");
            if (event.is("start", "finish")) game = event.is("start") ? event : null;
            if (game != null && event.is("resumed", "start", "continued") && play(game, label)) game = null;
            if (event.is("choose")) ask("SECRET " + randomCode(event.number("digits")));
            if (event.is("finish") && event.has("code")) note(label, "the code was " + event.get("code"), false);
            if (event.is("timeout", "match")) {
                System.out.println(event.prose);
                note(label, event.prose, false);
            }
        }
    }

    /** Plays one game, or every game that an assignment or a grader deals. */
    static void playGames(String command) throws IOException {
        Message started;
        while ((started = ask(command)).is("started")) {
            play(started, ("Game " + started.get("dealt")).trim());
            if (!started.has("dealt")) return;
        }
        if (!started.is("no-attempts")) stop("The server refused: " + started.prose);
    }

    /** Shows a past round and exits, or else the last run's latest refusal. It needs no server. */
    static void openLog(String room, String name, String pastRound) throws IOException {
        if (!pastRound.matches("[0-9]*")) stop("A name must be one word, such as Ada_Lovelace.");
        Path file = Path.of("bullpen-" + name + "-" + room.toUpperCase(Locale.ROOT) + ".log");
        String found = "", last = "";
        for (String line : Files.exists(file) ? Files.readAllLines(file) : List.<String>of()) {
            if (line.startsWith("Round " + pastRound + ":")) found += line + "\n";
            if (line.startsWith("Seat: ") || line.contains("the server refused")) last = line;
        }
        if (!pastRound.isEmpty()) {
            if (found.isEmpty()) stop(file + " has no round " + pastRound + ". Check the room and the one-word name.");
            System.out.print(found);
            System.exit(0);
        }
        if (last.startsWith("Round")) System.out.println("In the last run: " + last);
        log = new PrintStream(new FileOutputStream(file.toFile(), true), true, UTF_8);
    }

    public static void main(String[] arguments) throws Exception {
        List<String> words = new ArrayList<>(Arrays.asList(arguments));
        boolean tls = words.remove("--tls"), keepsGoing = words.remove("--keep-going");
        int count = words.size();
        boolean joins = count >= 5 && words.get(2).equals("join"), logsIn = count == 4 && words.get(2).equals("login");
        boolean sudoku = (count == 3 || count == 4) && words.get(2).equals("sudoku");
        if (!joins && !logsIn && !sudoku && count != 2) stop("Give HOST PORT, then nothing, sudoku, join ROOM NAME or login TOKEN.");
        if (!words.get(1).matches("[0-9]+")) stop("The port must be a number. Give the host first, as in 127.0.0.1 2894.");
        if (joins) openLog(words.get(3), words.get(4), String.join(" ", words.subList(5, count)));
        stopsAtFault = logsIn && !keepsGoing;
        String joinCommand = joins ? "ONCE " + key(words.get(4)) + " JOIN " + words.get(3) + " " + words.get(4) : "";
        String attempt = "";
        // The first connection must work at once. One that drops is tried again for two minutes.
        for (int retries = 0; ; retries--) {
            try {
                connect(words.get(0), Integer.parseInt(words.get(1)), tls);
                retries = 120;
                if (joins) playInRoom(joinCommand);
                if (logsIn) {
                    Message welcome = require("LOGIN " + words.get(3));
                    if (attempt.isEmpty()) {
                        Message begun = require("ATTEMPT");
                        attempt = begun.get("attempt") + " of " + begun.get("attempts");
                        System.out.println("Playing attempt " + attempt + ".");
                    }
                    if (welcome.has("game")) play(welcome, "Game " + welcome.get("dealt"));
                }
                playGames(sudoku ? "NEW sudoku level=" + (count == 4 ? words.get(3) : "easy") : "NEW");
                if (logsIn) System.out.println("Attempt " + attempt + " is handed in. " + require("SCORE").prose);
                return;
            } catch (IOException error) {
                if (retries == 0) stop("Cannot reach " + words.get(0) + " port " + words.get(1) + ": " + error.getMessage()
                        + "\nIs the server running? Use its port for programs, and not its web port.");
                if (retries == 120) System.out.println("The connection dropped. Trying again.");
                socket.close();
                Thread.sleep(1000);
            }
        }
    }
}
