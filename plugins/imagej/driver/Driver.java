import ij.IJ;
import ij.ImageJ;
import ij.Macro;
import ij.gui.MessageDialog;
import ij.gui.MultiLineLabel;
import ij.macro.Interpreter;
import ij.macro.Variable;
import ij.measure.ResultsTable;
import java.awt.Component;
import java.awt.Container;
import java.awt.Dialog;
import java.awt.Label;
import java.awt.Window;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;

/**
 * Usage: Driver MACRO [VARIABLE...]. Runs a macro, and writes its results table and the report that
 * driver.hpp describes.
 *
 * <p>ImageJ shows a macro's error in a dialog and waits, so the macro runs on a thread of its own
 * while this one watches for dialogs.
 */
public class Driver {
    private static final long WATCH_INTERVAL_MILLISECONDS = 50;
    private static final String COMPLETE_REPORT =
        "{\"values\": %s, \"details\": {\"results\": %d}, \"complete\": true}\n";

    /** Why the step failed, as the user is to read it. */
    private static class Failure extends Exception {
        Failure(String message) {
            super(message);
        }
    }

    private final Interpreter interpreter = new Interpreter();
    private volatile Throwable thrown;

    public static void main(String[] arguments) throws IOException {
        String report;
        int status = 1;
        try {
            Driver driver = new Driver();
            driver.run(Files.readString(Path.of(arguments[0])));

            String values = driver.values(Arrays.asList(arguments).subList(1, arguments.length));
            int records = writeResults();
            report = String.format(COMPLETE_REPORT, values, records);
            status = 0;
        } catch (Failure failure) {
            report = String.format("{\"error\": %s}\n", jsonText(failure.getMessage()));
        } catch (Exception exception) {
            exception.printStackTrace();
            report = String.format("{\"error\": %s}\n", jsonText(exception.toString()));
        }

        Files.writeString(Path.of("tenon-report.json"), report);
        System.out.print(Objects.toString(IJ.getLog(), ""));
        System.out.flush();

        // A dialog that is still open would keep Java alive.
        Runtime.getRuntime().halt(status);
    }

    private void run(String macro) throws Exception {
        // With no instance, as under -batch, each Measure would erase the results before it.
        new ImageJ(ImageJ.NO_SHOW);
        IJ.setExceptionHandler(this::remember);

        // ImageJ stops a macro after a failed command only on a thread with such a name.
        Thread thread = new Thread(() -> interpreter.run(macro, ""), "tenon_Macro$");
        thread.setUncaughtExceptionHandler((ended, throwable) -> remember(throwable));
        thread.start();

        while (thread.isAlive()) {
            thread.join(WATCH_INTERVAL_MILLISECONDS);
            for (Window window : Window.getWindows()) {
                if (window instanceof Dialog && window.isVisible()) {
                    answer((Dialog) window, thread);
                }
            }
        }
        refuseErrors();
    }

    /** ImageJ throws "Macro canceled" to end a macro early, for whatever reason. */
    private void remember(Throwable throwable) {
        if (!Macro.MACRO_CANCELED.equals(throwable.getMessage())) {
            throwable.printStackTrace();
            thrown = throwable;
        }
    }

    private void refuseErrors() throws Failure {
        String commandError = IJ.getErrorMessage();
        if (commandError != null) {
            throw new Failure(inOneLine(commandError));
        }
        if (thrown != null) {
            throw new Failure(thrown.toString());
        }
        if (interpreter.getErrorMessage() != null) {
            throw new Failure(inOneLine(interpreter.getErrorMessage()));
        }
    }

    /** A plain message is logged and closed. Any other dialog ends the run. */
    private static void answer(Dialog dialog, Thread macro) throws Exception {
        String text = inOneLine(String.join("\n", labelsIn(dialog)));
        String calls = Arrays.toString(macro.getStackTrace());

        if (dialog instanceof MessageDialog && calls.contains("Functions.showMessage(")) {
            IJ.log(text);
            dialog.dispose();
        } else if (calls.contains(".error(") || calls.contains("Functions.exit(")) {
            throw new Failure(text);
        } else {
            String title = Objects.toString(dialog.getTitle(), "");
            throw new Failure(("the macro waits at the dialog '" + title + "' " + text).trim());
        }
    }

    private static List<String> labelsIn(Container container) throws ReflectiveOperationException {
        List<String> labels = new ArrayList<>();
        for (Component component : container.getComponents()) {
            if (component instanceof Label) {
                labels.add(((Label) component).getText());
            } else if (component instanceof MultiLineLabel) {
                labels.addAll(Arrays.asList((String[]) field(component, "lines")));
            } else if (component instanceof Container) {
                labels.addAll(labelsIn((Container) component));
            }
        }
        return labels;
    }

    private static String inOneLine(String text) {
        String folder = Path.of("").toAbsolutePath() + "/";
        return text.replace(folder, "").trim().replaceAll("\\s*\\n\\s*", " ");
    }

    /** ImageJ's public methods round numbers and do not give arrays. */
    private static Object field(Object owner, String name) throws ReflectiveOperationException {
        Field field = owner.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field.get(owner);
    }

    private String values(List<String> names) throws Exception {
        List<String> defined = Arrays.asList(interpreter.getVariableNames());
        Variable[] variables = (Variable[]) field(interpreter, "stack");

        StringJoiner members = new StringJoiner(", ", "{", "}");
        for (String name : names) {
            if (!defined.contains(name)) {
                throw new Failure("the macro ended without a global variable '" + name + "'");
            }
            members.add(jsonText(name) + ": " + jsonValue(variables[defined.indexOf(name)]));
        }
        return members.toString();
    }

    private static String jsonValue(Variable variable) throws ReflectiveOperationException {
        Variable[] array = (Variable[]) field(variable, "array");
        if (array != null) {
            // An array that has grown keeps spare room, and then notes its size.
            int notedSize = (int) field(variable, "arraySize");
            StringJoiner items = new StringJoiner(", ", "[", "]");
            for (Variable item : Arrays.copyOf(array, notedSize > 0 ? notedSize : array.length)) {
                items.add(jsonValue(item));
            }
            return items.toString();
        }

        if (variable.getString() != null) {
            return jsonText(variable.getString());
        }
        double number = variable.getValue();
        return Double.isFinite(number) ? numberText(number) : "null";
    }

    private static String jsonText(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        for (char character : text.toCharArray()) {
            if (character < ' ' || character == '"' || character == '\\') {
                quoted.append(String.format("\\u%04x", (int) character));
            } else {
                quoted.append(character);
            }
        }
        return quoted.append('"').toString();
    }

    private static String numberText(double number) {
        return number == (long) number ? Long.toString((long) number) : Double.toString(number);
    }

    /** With every digit, and with a header even if there is no row. Returns its records. */
    private static int writeResults() throws IOException {
        ResultsTable table = ResultsTable.getResultsTable();
        String[] headings = table.size() > 0 ? table.getHeadings() : new String[0];

        StringBuilder text = new StringBuilder("row");
        for (String heading : headings) {
            text.append(',').append(csvText(heading));
        }
        text.append('\n');

        for (int row = 0; row < table.size(); row++) {
            text.append(row + 1);
            for (String heading : headings) {
                text.append(',').append(csvCell(table, heading, row));
            }
            text.append('\n');
        }

        Files.writeString(Path.of("tenon-results.csv"), text);
        return table.size() + 1;
    }

    private static String csvCell(ResultsTable table, String heading, int row) {
        int column = table.getColumnIndex(heading);
        if (column == ResultsTable.COLUMN_NOT_FOUND) {
            return csvText(table.getLabel(row));
        }

        double number = table.getValueAsDouble(column, row);
        if (!Double.isNaN(number)) {
            return Double.isFinite(number) ? numberText(number) : "";
        }
        String text = table.getStringValue(column, row);
        return "NaN".equals(text) ? "" : csvText(text);
    }

    private static String csvText(String text) {
        if (text == null) {
            return "";
        }
        return text.matches("[^,\"\\r\\n]*") ? text : '"' + text.replace("\"", "\"\"") + '"';
    }
}
