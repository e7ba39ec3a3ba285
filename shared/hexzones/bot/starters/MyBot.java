// A Hexzones bot for any game. Whatever it prints besides its moves goes to its log.
import java.io.*;
import java.util.*;

class MyBot {
    static int seat;
    static final Map<String, Integer> owners = new HashMap<>(); // Of the cells that are not empty.
    static final List<String> legal = new ArrayList<>();
    static final Random random = new Random();

    static String choose(int milliseconds) {
        return legal.get(random.nextInt(legal.size()));
    }

    public static void main(String[] args) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = input.readLine()) != null; ) {
            String[] words = line.split(" ");
            if (words[0].equals("seat")) seat = Integer.parseInt(words[1]);
            if (words[0].equals("cell")) owners.put(words[1], Integer.parseInt(words[2]));
            if (words[0].equals("legal")) legal.add(line.substring("legal ".length()));
            if (words[0].equals("go")) {
                System.out.println("move " + choose(Integer.parseInt(words[1])));
                System.out.flush();
                owners.clear();
                legal.clear();
            }
        }
    }
}
