// A starter bot for Bullpen, for Java 11 or later. It plays badly until you rewrite nextGuess.
//
//   java Bot.java HOST PORT                     plays one game by itself
//   java Bot.java HOST PORT join ROOM NAME      plays in a room until you press Ctrl-C
//   java Bot.java HOST PORT join ROOM NAME 17   shows your game in round 17
//   java Bot.java HOST PORT login TOKEN         plays one attempt at an assignment
//
// Add --tls if the server uses TLS.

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
        if (!reply.status.equals("OK")) stop("The server refused: " + reply.prose);
        return reply;
    }

    /** Plays a game from wherever it has got to. */
    static void play(Message game, String label) throws IOException {
        // With IN, a move that comes too late for its round cannot count in the next.
        String prefix = game.has("round") ? "IN " + game.get("round") + " " : "", move = "";
        Message reply = ask(prefix + (game.get("game").equals("sudoku") ? "SHOW" : "HISTORY"));
        if (reply.is("board")) {
            String givens = reply.get("givens"), solved = solveSudoku(givens);
            for (int cell = 0; cell < 81 && reply.is("board", "placed"); cell++) {
                if (givens.charAt(cell) != '.') continue;
                move = "PUT " + (cell / 9 + 1) + (cell % 9 + 1) + solved.charAt(cell);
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
                if (label.equals("Game")) System.out.println(clue.guess + ": bulls " + clue.bulls + ", cows " + clue.cows);
            }
        }
        if (reply.is("paused", "no-game", "past-due", "store-failed")) {
            System.out.println(label + ": " + reply.prose);
            return;
        }
        if (reply.status.equals("ERR")) System.out.println(label + ": the server refused " + move + ". " + reply.prose);
        if (!reply.is("won", "lost")) reply = ask(prefix + "GIVEUP");
        if (reply.has("tries")) System.out.println(label + ": " + reply.word + " after " + reply.get("tries") + " tries");
    }

    /** The same key always gets the same seat, so the bot can be run again after a crash. */
    static String key(String name) throws IOException {
        Path file = Path.of("bullpen-" + name + ".key");
        if (!Files.exists(file)) Files.writeString(file, UUID.randomUUID().toString().replace("-", ""));
        return Files.readString(file).trim();
    }

    static void playInRoom(String joinCommand) throws IOException {
        Message game = require(joinCommand);
        System.out.println((game.is("joined") ? "Joined" : "Resumed") + " as " + game.get("name") + ". " + game.prose);
        if (game.get("outcome").equals("playing")) play(game, "Round " + game.get("round"));
        while (true) {
            Message event = events.isEmpty() ? read() : events.remove();
            if (event.is("start")) game = event;
            if (event.is("start", "continued") && game.has("game")) play(game, "Round " + game.get("round"));
            if (event.is("choose")) ask("SECRET " + randomCode(event.number("digits")));
            if (event.is("timeout", "match")) System.out.println(event.prose);
        }
    }

    /** Plays one game, or every game that an assignment or a grader deals. */
    static void playGames() throws IOException {
        Message started;
        while ((started = ask("NEW")).is("started")) {
            play(started, ("Game " + started.get("dealt")).trim());
            if (!started.has("dealt")) return;
        }
        System.out.println(started.prose);
    }

    public static void main(String[] arguments) throws Exception {
        List<String> words = new ArrayList<>(Arrays.asList(arguments));
        boolean tls = words.remove("--tls"), hasAttempt = false;
        boolean joins = (words.size() == 5 || words.size() == 6) && words.get(2).equals("join");
        boolean logsIn = words.size() == 4 && words.get(2).equals("login");
        if (!joins && !logsIn && words.size() != 2) stop("Give HOST PORT, then nothing, join ROOM NAME or login TOKEN.");
        String joinCommand = joins ? "ONCE " + key(words.get(4)) + " JOIN " + words.get(3) + " " + words.get(4) : "";
        // The first connection must work at once. One that drops is tried again for two minutes.
        for (int retries = 0; ; retries--) {
            try {
                connect(words.get(0), Integer.parseInt(words.get(1)), tls);
                retries = 120;
                if (words.size() == 6) {
                    require(joinCommand);
                    Message past = require("HISTORY round=" + words.get(5));
                    past.rows.forEach(row -> System.out.println(String.join("\t", row)));
                    System.out.println(past.prose);
                    return;
                }
                if (joins) playInRoom(joinCommand);
                if (logsIn) {
                    Message welcome = require("LOGIN " + words.get(3));
                    if (!hasAttempt) require("ATTEMPT");
                    hasAttempt = true;
                    if (welcome.has("game")) play(welcome, "Game " + welcome.get("dealt"));
                }
                playGames();
                return;
            } catch (IOException error) {
                if (retries == 0) stop("Cannot reach " + words.get(0) + " port " + words.get(1) + ": " + error.getMessage());
                if (retries == 120) System.out.println("The connection dropped. Trying again.");
                socket.close();
                Thread.sleep(1000);
            }
        }
    }
}
