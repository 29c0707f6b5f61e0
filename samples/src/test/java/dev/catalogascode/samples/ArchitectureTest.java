package dev.catalogascode.samples;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

/** The arrows that Maven's module graph does not enforce by itself. */
class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter().importPackages("dev.catalogascode");

  @Test
  void coreNeedsOnlyTheJdk() {
    classes()
        .that()
        .resideInAPackage("dev.catalogascode.core..")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage("java..", "org.jspecify..", "dev.catalogascode.core..")
        .check(PRODUCT);
  }

  @Test
  void goalsGoThroughCommands() {
    noClasses()
        .that()
        .resideInAPackage("dev.catalogascode.maven..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "dev.catalogascode.dsl..", "dev.catalogascode.planner..", "dev.catalogascode.site..")
        .check(PRODUCT);
  }

  @Test
  void readingDefinitionsOpensNoConnectionAndReadsNoSecret() {
    noClasses()
        .that()
        .resideInAPackage("dev.catalogascode.dsl..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.sql..", "java.net..")
        .orShould()
        .callMethod(System.class, "getenv", String.class)
        .check(PRODUCT);
  }

  @Test
  void siteSeesNoConnectionAndNoStore() {
    noClasses()
        .that()
        .resideInAPackage("dev.catalogascode.site..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("dev.catalogascode.core.connector..", "dev.catalogascode.core.store..")
        .orShould()
        .dependOnClassesThat()
        .haveSimpleName("ConnectionSpec")
        .check(PRODUCT);
  }
}
