package dev.facespace;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class PackageOrderTest {
  private static final String ROOT = "dev.facespace";

  private static final List<List<String>> ROWS =
      List.of(
          List.of("", ".internal.codec"),
          List.of(".linalg", ".image"),
          List.of(".subspace", ".data", ".internal.onnx"),
          List.of(".network", ".internal.bytes", ".internal.metadata"),
          List.of(".internal.network"),
          List.of(".detect", ".feature", ".match"),
          List.of(".internal.threshold"),
          List.of(".recipe"),
          List.of(".internal.store"),
          List.of(".gallery"),
          List.of(".evaluate", ".album", ".track"));

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages(ROOT);

  @Test
  void eachPackageUsesOnlyTheRowsAboveIt() {
    for (JavaClass user : CLASSES) {
      assertThat(user.getDirectDependenciesFromSelf())
          .filteredOn(use -> use.getTargetClass().getPackageName().startsWith(ROOT))
          .filteredOn(use -> !use.getTargetClass().getPackageName().equals(user.getPackageName()))
          .filteredOn(use -> row(use.getTargetClass()) >= row(user))
          .isEmpty();
    }
  }

  @Test
  void nativeHandlesStayAtTheEdge() {
    noClasses()
        .that()
        .resideOutsideOfPackages(ROOT + ".linalg", ROOT + ".image", ROOT + ".internal.network")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.bytedeco..", "ai.onnxruntime..")
        .check(CLASSES);
  }

  @Test
  void sqlStaysInTheStore() {
    noClasses()
        .that()
        .resideOutsideOfPackage(ROOT + ".internal.store")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.sql..", "org.sqlite..")
        .check(CLASSES);
  }

  private static int row(JavaClass type) {
    String suffix = type.getPackageName().substring(ROOT.length());
    for (int row = 0; row < ROWS.size(); row++) {
      if (ROWS.get(row).contains(suffix)) {
        return row;
      }
    }
    throw new AssertionError(type.getPackageName() + " has no place in the package order");
  }
}
