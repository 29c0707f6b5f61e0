package dev.catalogascode.site;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.catalogascode.core.diagnostic.CatalogException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The site shares its folder, and touches only its own files. */
class SiteFolderTest {
  private static final String PAGE = "objects/table.a.html";

  @TempDir private Path folder;
  @TempDir private Path elsewhere;

  @Test
  void laterSiteReplacesTheEarlierAndLeavesAllElse() throws IOException {
    write("old", "index.html", PAGE, "objects/gone.html", "objects/edited.html", "assets/gone.js");
    Files.writeString(folder.resolve("CNAME"), "mine");
    Files.writeString(folder.resolve("objects/notes.html"), "");
    Files.write(folder.resolve("assets/logo.css"), new byte[] {'\n'});
    Files.copy(folder.resolve("objects/gone.html"), folder.resolve("objects/copy.html"));
    edit("objects/edited.html", "old", "my words");
    write("new", "index.html", PAGE);
    assertThat(Sites.files(folder))
        .containsOnlyKeys(
            "index.html",
            PAGE,
            "CNAME",
            "objects/notes.html",
            "assets/logo.css",
            "objects/copy.html",
            "objects/edited.html");
    assertThat(folder.resolve(PAGE)).content().startsWith("new");
  }

  @Test
  void fileOfAnotherStopsEverything() throws IOException {
    Files.writeString(folder.resolve("index.html"), "mine");
    assertRefused("index.html");
    assertThat(folder.resolve("objects")).doesNotExist();
  }

  @Test
  void editedPageStopsEverything() throws IOException {
    write("old", "index.html", PAGE);
    edit(PAGE, "old", "my words");
    assertRefused(PAGE);
  }

  @Test
  void linksAreNotFollowed() throws IOException {
    Files.createSymbolicLink(folder.resolve("index.html"), elsewhere.resolve("missing"));
    assertRefused("index.html");
    Files.delete(folder.resolve("index.html"));
    Files.createSymbolicLink(folder.resolve("objects"), elsewhere);
    assertRefused("objects");
    assertThat(elsewhere).isEmptyDirectory();
  }

  @Test
  void checkoutWithWindowsLineEndsIsStillOurs() throws IOException {
    write("old\nlines", "index.html");
    edit("index.html", "\n", "\r\n");
    write("new", "index.html");
    assertThat(folder.resolve("index.html")).content().startsWith("new");
  }

  @Test
  void runThatStoppedHalfwayIsFinishedByTheNext() throws IOException {
    Map<String, Supplier<String>> files = new LinkedHashMap<>(Map.of(PAGE, () -> "old"));
    files.put("index.html", Optional.<String>empty()::orElseThrow);
    assertThatThrownBy(() -> new SiteFolder(folder).replaceWith(files))
        .isInstanceOf(RuntimeException.class);
    assertThat(Sites.files(folder)).containsOnlyKeys(PAGE);
    write("new", "index.html");
    assertThat(Sites.files(folder)).containsOnlyKeys("index.html");
  }

  @Test
  void fileIsNoFolder() throws IOException {
    Path file = Files.writeString(folder.resolve("file"), "mine");
    assertThatThrownBy(() -> new SiteFolder(file).replaceWith(Map.of()))
        .hasMessage(file + " is not a folder");
  }

  private void assertRefused(String name) throws IOException {
    Map<String, String> before = Sites.files(folder);
    assertThatThrownBy(() -> write("new", "index.html", PAGE))
        .isInstanceOf(CatalogException.class)
        .hasMessageStartingWith(folder.resolve(name) + " was not written by docs");
    assertThat(Sites.files(folder)).isEqualTo(before);
  }

  private void write(String content, String... names) {
    new SiteFolder(folder)
        .replaceWith(
            Stream.of(names).collect(Collectors.toMap(name -> name, name -> () -> content)));
  }

  private void edit(String name, String from, String to) throws IOException {
    Files.writeString(
        folder.resolve(name), Files.readString(folder.resolve(name)).replace(from, to));
  }
}
