// Runs your program on every test in the folder `tests`. Start it from beside that folder.

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;

public class Check {
    static String[] lines(File file) throws IOException {
        String text = new String(Files.readAllBytes(file.toPath()), StandardCharsets.UTF_8);
        text = text.replaceAll("\\e\\[[0-9;?]*[A-Za-z]", "").replaceAll("(?m)[ \t]+$", "");
        return text.split("\r?\n");
    }

    /** What is wrong on one test, or null. */
    static String fault(List<String> command, File test, File output) throws Exception {
        ProcessBuilder program = new ProcessBuilder(command).redirectInput(test);
        Process run = program.redirectOutput(output).redirectError(ProcessBuilder.Redirect.INHERIT).start();
        if (!run.waitFor(10, TimeUnit.SECONDS)) {
            run.destroyForcibly().waitFor();
            return "It took over 10 seconds.";
        }
        if (run.exitValue() != 0) return "It exited with status " + run.exitValue() + ".";
        String[] due = lines(new File(test.getPath().replaceAll("in$", "out")));
        String[] said = lines(output);
        for (int at = 0; at < Math.max(due.length, said.length); at++) {
            String right = at < due.length ? due[at] : "(no more lines)";
            String yours = at < said.length ? said[at] : "(no more lines)";
            String line = "Line " + (at + 1);
            if (!right.equals(yours)) {
                return line + " should be: " + right + "\n  " + line + " is:        " + yours;
            }
        }
        return null;
    }

    public static void main(String[] arguments) throws Exception {
        File[] tests = new File("tests").listFiles((folder, name) -> name.endsWith(".in"));
        if (arguments.length == 0 || tests == null) {
            System.err.println("Beside `tests`, give your command, as in: java Check.java java -cp out Main");
            System.exit(1);
        }
        List<String> command = new ArrayList<>(Arrays.asList(arguments));
        // @if full
        command.add("replay");
        // @end
        File output = new File(System.getProperty("java.io.tmpdir"), "check-" + System.nanoTime());
        output.deleteOnExit();
        Arrays.sort(tests);
        int passed = 0;
        for (File test : tests) {
            String name = test.getName().replaceAll(".in$", ""), found;
            try {
                found = fault(command, test, output);
            } catch (IOException error) {
                System.err.println(error.getMessage());
                break;
            }
            if (found == null) passed++;
            System.out.println(found == null ? "ok   " + name : "FAIL " + name + "\n  " + found);
        }
        System.out.println(passed + " of " + tests.length + " passed");
        System.exit(passed == tests.length ? 0 : 1);
    }
}
