package dev.catalogascode.commands;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The manual lists the public API, and so no change to it passes unseen. */
class PublicApiTest {
  private static final String PACKAGE = Command.class.getPackageName();

  private static String block(String language) throws IOException {
    String page = Files.readString(Path.of("../docs/compatibility.md"));
    int start = page.indexOf('\n', page.indexOf("```" + language)) + 1;
    return page.substring(start, page.indexOf("```", start));
  }

  @Test
  void theListInTheManualIsAllThatIsPublic() throws Exception {
    Map<String, List<String>> types = new TreeMap<>();
    for (File file : new File("target/classes", PACKAGE.replace('.', '/')).listFiles()) {
      if (file.getName().endsWith(".class")) {
        Class<?> type =
            Class.forName(
                PACKAGE + "." + file.getName().replace(".class", ""),
                false,
                getClass().getClassLoader());
        if (isPublic(type)) {
          types.put(type.getName(), describe(type));
        }
      }
    }
    String api =
        types.values().stream()
            .map(lines -> String.join("\n  ", lines) + "\n")
            .collect(Collectors.joining());

    assertThat(api).as("no internal type shows").doesNotContain("dev.catalogascode");
    assertThat(api)
        .as("add to the list, but remove or change nothing that was released")
        .isEqualTo(block("text"));
  }

  @Test
  void theExampleCompiles(@TempDir Path folder) throws IOException {
    Path source =
        Files.writeString(
            folder.resolve("Example.java"),
            "import %s.*; import java.nio.file.Path; class Example { void run() { %s } }"
                .formatted(PACKAGE, block("java")));

    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", source.toString()))
        .isZero();
  }

  private static boolean isPublic(Class<?> type) {
    return type == null
        || (Modifier.isPublic(type.getModifiers()) && isPublic(type.getEnclosingClass()));
  }

  private static List<String> describe(Class<?> type) {
    String implemented =
        Stream.of(type.getInterfaces())
            .map(each -> " implements " + each.getName())
            .collect(Collectors.joining());
    Stream<String> members =
        Stream.of(
                Stream.of(type.getDeclaredFields())
                    .filter(field -> Modifier.isPublic(field.getModifiers()))
                    .map(PublicApiTest::field),
                Stream.of(type.getConstructors()).map(Executable::toGenericString).sorted(),
                Stream.of(type.getDeclaredMethods())
                    .filter(method -> Modifier.isPublic(method.getModifiers()))
                    .map(Executable::toGenericString)
                    .sorted())
            .flatMap(each -> each)
            .map(member -> plain(member.replaceAll("[\\w.$]+\\.(\\w+\\()", "$1")));
    // What a type has from its interface, or from the language, goes without saying.
    String inherited =
        type.isInterface()
            ? ""
            : ".* (run|out|err|progress|interruptibly|showsColour|ask|toString|hashCode|equals|values|valueOf)\\(.*";
    return Stream.concat(
            Stream.of(plain(type.toGenericString() + implemented)),
            members.filter(member -> !member.matches(inherited)))
        .toList();
  }

  private static String field(Field field) {
    return field.isEnumConstant()
        ? field.getName()
        : field.toGenericString().replace(field.getDeclaringClass().getName() + ".", "");
  }

  private static String plain(String signature) {
    return signature
        .replaceAll("public |abstract |\\bjava(\\.[a-z]+)+\\.|" + Pattern.quote(PACKAGE + "."), "")
        .replaceFirst("(static )?final (enum|record)", "$2")
        .replace('$', '.')
        .replaceAll(",(?! )", ", ");
  }
}
