package dev.catalogascode.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Builds a clone of the last commit, deletes it, and uses what it left. Libraries come from the
 * local repository of the Maven that runs this test, so nothing is downloaded.
 */
@Tag("install")
class InstallIT {
  private static final String SETTINGS =
      """
      <settings>
        <localRepository>%s</localRepository>
        <mirrors><mirror><id>team</id><mirrorOf>*</mirrorOf><url>%s</url></mirror></mirrors>
        <profiles><profile>
          <id>team</id>
          <pluginRepositories><pluginRepository>
            <id>snapshots</id><url>%2$s</url>
            <releases><checksumPolicy>ignore</checksumPolicy></releases>
            <snapshots><checksumPolicy>ignore</checksumPolicy></snapshots>
          </pluginRepository></pluginRepositories>
        </profile></profiles>
        <activeProfiles><activeProfile>team</activeProfile></activeProfiles>
      </settings>
      """;

  @TempDir private static Path built;
  @TempDir private Path folder;

  @BeforeAll
  static void buildAClone() throws Exception {
    String printed =
        shell(built, Path.of(System.getProperty("localRepository")))
            .set("ORIGIN", Path.of("..").toRealPath().toUri())
            .quietly(
                """
                git -c advice.detachedHead=false clone -q "$ORIGIN" 'a clone'
                (cd 'a clone' && mvn -B -q -s "$SETTINGS" -Pquickstart install 2>&1)
                git -C 'a clone' status --porcelain >&2
                mkdir tool
                tar -xzf 'a clone'/cli/target/catalog-*.tar.gz -C tool --strip-components 1
                rm -rf 'a clone'
                """);
    assertThat(printed).contains("Applied: ");
  }

  /** Gives Maven an empty local repository in the folder, and one place to fetch from. */
  private static Bash shell(Path folder, Path remote) throws IOException {
    String settings = SETTINGS.formatted(folder.resolve("repository"), remote.toUri());
    return new Bash(folder)
        .set("SETTINGS", Files.writeString(folder.resolve("settings.xml"), settings))
        .set("CATALOG", built.resolve("tool/bin/catalog"))
        .set("MAVEN_OPTS", "");
  }

  @Test
  void theCommandNeedsNothingOfTheCheckout() throws Exception {
    assertThat(shell(folder, built).quietly("\"$CATALOG\" init && \"$CATALOG\" apply --yes"))
        .contains("Applied: 2 created");
  }

  /** The second Maven also runs on the second Java, if there is one. */
  static Stream<Arguments> mavens() {
    List<String> javas = Bash.javaHomes();
    return Stream.of(
        Arguments.of("3.8", System.getProperty("first.maven", "mvn"), javas.get(0)),
        Arguments.of("3.9", System.getProperty("second.maven"), javas.get(javas.size() - 1)));
  }

  @ParameterizedTest
  @MethodSource("mavens")
  void thePluginFetchesOnlyTheConnectorsThatAProjectUses(String version, String maven, String java)
      throws Exception {
    Bash bash = shell(folder, built.resolve("repository")).set("MVN", maven).set("JAVA_HOME", java);
    assertThat(bash.run("\"$MVN\" -B --version").out()).contains("Apache Maven " + version + ".");
    // There is no jvm.config yet, so a new Java may warn.
    Bash.Result started =
        bash.run(
            """
            version=$("$CATALOG" --version)
            mkdir 'a project' && cd 'a project'
            "$MVN" -B -q -s "$SETTINGS" "dev.catalogascode:catalog-maven-plugin:${version#catalog }:init"
            """);
    assertThat(started.out()).as("%s", started).contains("Wrote pom.xml");

    assertThat(goals(bash, "catalog:apply catalog:check"))
        .contains("Applied: 2 created", "Nothing to do");
    assertThat(fetched()).containsExactlyInAnyOrder("iceberg", "store");
    assertThat(folder.resolve("repository/org/apache/hadoop")).doesNotExist();
    assertThat(
            bash.quietly("find repository -name 'maven-metadata*' -o -name 'resolver-status*'")
                .lines())
        .as("version ranges, which make each run read the poms of all versions")
        .allMatch(file -> file.startsWith("repository/dev/catalogascode/"));

    bash.quietly(
        """
        cd 'a project'
        echo '{version: 1, catalogs: {lake: {provider: iceberg}, files: {provider: fileset}}}' > catalog.yaml
        echo '{fileset: files.raw.scans, type: managed, location: scans}' > catalog/scans.yaml
        """);
    assertThat(goals(bash, "catalog:apply")).contains("+ fileset files.raw.scans", "Applied: ");
    assertThat(fetched()).containsExactlyInAnyOrder("iceberg", "store", "fileset");
    runsTheOtherGoals(bash);
  }

  private static void runsTheOtherGoals(Bash bash) throws Exception {
    assertThat(
            goals(
                bash,
                "catalog:validate catalog:history catalog:lineage catalog:tags catalog:import"
                    + " catalog:docs -Dcatalog.name=lake.sales.orders -Dcatalog.pattern=lake"
                    + " -Dcatalog.out=site"))
        .contains("+ table lake.sales.orders", "Imported: ", " pages");
    bash.quietly("touch 'a project/scans/first.png'");
    assertThat(goals(bash, "catalog:files -Dcatalog.name=files.raw.scans")).contains("first.png");
  }

  private static String goals(Bash bash, String goals) throws Exception {
    // Debian's Maven writes colour codes to standard error, whatever it is told.
    String printed =
        bash.quietly("cd 'a project' && \"$MVN\" -B -q -s \"$SETTINGS\" " + goals + " 2>&1");
    assertThat(printed).doesNotContain("WARNING", "SLF4J");
    return printed;
  }

  private Stream<String> fetched() {
    String prefix = "catalog-connector-";
    return Stream.of(folder.resolve("repository/dev/catalogascode").toFile().list())
        .filter(name -> name.startsWith(prefix))
        .map(name -> name.substring(prefix.length()));
  }
}
