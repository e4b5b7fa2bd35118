package dev.facespace;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PackageOrderTest {
  private static final String ROOT = "dev.facespace";

  private static final List<List<String>> ROWS =
      List.of(
          List.of("", ".internal"),
          List.of(".internal.platform"),
          List.of(".linalg", ".internal.linalg", ".image", ".internal.codec", ".internal.names"),
          List.of(
              ".subspace",
              ".internal.onnx",
              ".internal.draw",
              ".internal.synthetic",
              ".internal.files",
              ".internal.csv"),
          List.of(".data", ".internal.bytes"),
          List.of(".network", ".internal.metadata"),
          List.of(".internal.network"),
          List.of(".detect", ".feature", ".match"),
          List.of(".internal.matcher", ".internal.photo"),
          List.of(".internal.opencv"),
          List.of(".internal.method"),
          List.of(".internal.threshold"),
          List.of(".recipe", ".internal.model"),
          List.of(".internal.store"),
          List.of(".gallery"),
          List.of(".evaluate", ".track"),
          List.of(".album"));

  /** Each of these is the inside of an API package, with which it forms one layer. */
  private static final Map<String, String> INSIDES =
      Map.of(
          ".internal",
          "",
          ".internal.linalg",
          ".linalg",
          ".internal.codec",
          ".image",
          ".internal.model",
          ".recipe");

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages(ROOT);

  @Test
  void eachPackageUsesOnlyTheRowsAboveIt() {
    for (JavaClass user : CLASSES) {
      assertThat(user.getDirectDependenciesFromSelf())
          .filteredOn(use -> use.getTargetClass().getPackageName().startsWith(ROOT))
          .filteredOn(use -> !layer(use.getTargetClass()).equals(layer(user)))
          .filteredOn(use -> row(use.getTargetClass()) >= row(user))
          .isEmpty();
    }
  }

  @Test
  void nativeHandlesStayAtTheEdge() {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            ROOT + ".internal.platform",
            ROOT + ".internal.linalg",
            ROOT + ".image",
            ROOT + ".internal.codec",
            ROOT + ".internal.opencv",
            ROOT + ".internal.network")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.bytedeco..", "ai.onnxruntime..", "com.sun.jna..")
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

  private static String layer(JavaClass type) {
    String suffix = type.getPackageName().substring(ROOT.length());
    return INSIDES.getOrDefault(suffix, suffix);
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
