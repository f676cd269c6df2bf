import java.io.FileInputStream;
import java.util.Properties;
import java.util.StringJoiner;

/** Prints, as JSON, what Properties.load reads from each file that the arguments name. */
class Read {
    public static void main(String[] paths) throws Exception {
        var readings = new StringJoiner(",", "[", "]");
        for (var path : paths) {
            var properties = new Properties();
            try (var stream = new FileInputStream(path)) {
                properties.load(stream);
                var settings = new StringJoiner(",", "{\"Settings\": {", "}}");
                properties.forEach((key, value) -> settings.add(quote(key) + ": [" + quote(value) + "]"));
                readings.add(settings.toString());
            } catch (IllegalArgumentException error) {
                readings.add("{\"Complaint\": " + quote(error) + "}");
            }
        }
        System.out.print(readings);
    }

    static String quote(Object text) {
        var quoted = new StringBuilder("\"");
        for (char c : text.toString().toCharArray()) {
            quoted.append("\\u").append(Integer.toHexString(0x10000 + c), 1, 5);
        }
        return quoted + "\"";
    }
}
