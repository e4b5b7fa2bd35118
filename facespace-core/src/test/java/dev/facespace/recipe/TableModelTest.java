package dev.facespace.recipe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.facespace.data.Table;
import dev.facespace.linalg.Matrix;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableModelTest {
  private static final Recipe PCA = Recipe.named("eigenfaces");
  private static final Recipe LDA = Recipe.named("fisherfaces");

  @TempDir Path folder;
  private Table leaves;

  @BeforeEach
  void readTheTable() throws IOException {
    leaves = Table.read(resource("leaves.csv"));
  }

  private Path resource(String name) throws IOException {
    try (InputStream in = TableModelTest.class.getResourceAsStream(name)) {
      return Files.write(folder.resolve(name), in.readAllBytes());
    }
  }

  private Table table(String text) throws IOException {
    return Table.read(Files.writeString(folder.resolve("other.csv"), text));
  }

  /** The expected values are scikit-learn's fit_transform of every third row, an axis a line. */
  private static void assertAgrees(Matrix weights, boolean sameScale, double[][] expected) {
    assertThat(weights.columns()).isEqualTo(expected.length);
    for (int axis = 0; axis < expected.length; axis++) {
      double ratio = expected[axis][0] / weights.get(0, axis);
      for (int i = 0; i < expected[axis].length; i++) {
        double factor = sameScale ? Math.signum(ratio) : ratio;
        assertThat(factor * weights.get(3 * i, axis)).isCloseTo(expected[axis][i], within(1e-3));
      }
    }
  }

  @Test
  void pcaAgreesWithScikitLearn() {
    assertAgrees(
        TableModel.fit(leaves, PCA.withComponents(3), false).project(leaves),
        true,
        new double[][] {
          {-35.25102, -57.24761, -23.26204, 42.75400},
          {-0.80363, -1.08932, 0.52682, 0.32011},
          {-0.04081, -0.42605, 0.79843, -0.10687}
        });
    assertAgrees(
        TableModel.fit(leaves, PCA.withComponents(2), true).project(leaves),
        true,
        new double[][] {
          {0.55794, 0.67260, 1.49995, -1.06558}, {-1.07324, -1.44907, 0.32759, 0.60495}
        });
  }

  @Test
  void ldaAgreesWithScikitLearnInAnyUnits() {
    double[][] expected = {
      {2.60735, 4.91116, -6.95744, 0.56722}, {2.49435, 3.95295, 0.32447, -2.32238}
    };
    assertAgrees(TableModel.fit(leaves, LDA, false).project(leaves), false, expected);
    assertAgrees(TableModel.fit(leaves, LDA, true).project(leaves), false, expected);
  }

  @Test
  void columnsAreFoundByHeadingOrElseByPosition() throws IOException {
    TableModel model = TableModel.fit(leaves, LDA, true);
    float[] first = model.project(leaves).row(0);
    assertThat(model.project(table("Mass,age,length,width\n310,7,5.1,2.25\n")).row(0))
        .containsExactly(first, within(1e-4f));
    assertThat(model.project(table("5.1,2.25,310\n1,2,3\n")).row(0))
        .containsExactly(first, within(1e-4f));
    assertThatThrownBy(() -> model.project(table("length,width,age\n1,2,3\n")))
        .hasMessageContaining("headed 'mass'");
    assertThatThrownBy(() -> model.project(table("1,2\n3,4\n")))
        .hasMessageContaining("2 columns of numbers");
  }

  @Test
  void headingsLikeThoseOfAnUnheadedTableStillTellTheOrder() throws IOException {
    TableModel model = TableModel.fit(table("column 1,column 2\n1,20\n2,50\n4,30\n"), PCA, false);
    assertThat(model.samples(table("column 2,column 1\n20,1\n50,2\n")).row(0))
        .containsExactly(1, 20);
  }

  @Test
  void labelsThatLookAlikeAreNoted() throws IOException {
    assertThat(TableModel.fit(leaves, LDA, false).notes()).isEmpty();
    assertThat(TableModel.fit(table("x,kind\n1,oak\n2,Oak.\n3,elm\n"), PCA, false).notes())
        .singleElement()
        .asString()
        .contains("'Oak.' and 'oak'");
  }

  @Test
  void theGaussianMeasuresEachWeightInItsOwnSpread() {
    TableModel model = TableModel.fit(leaves, PCA.withComponents(2), false);
    double spread = Math.sqrt(model.subspace().eigenvalues()[1]);
    assertThat(model.gaussian().mahalanobis(0, 2 * spread)).isCloseTo(2, within(1e-4));
  }

  @Test
  void aSavedModelAndOneOfTheFirstFormatProjectAlike() throws IOException {
    TableModel model = TableModel.fit(leaves, LDA, false);
    model.save(folder.resolve("new.model"));
    assertThat(TableModel.load(folder.resolve("new.model")).project(leaves))
        .isEqualTo(model.project(leaves));
    TableModel old = TableModel.load(resource("leaves-1.model"));
    assertThat(old.project(leaves).row(5))
        .containsExactly(model.project(leaves).row(5), within(1e-4f));
    assertThat(old.classes())
        .containsExactly(new Person("ash", 4), new Person("elm", 4), new Person("oak", 4));
  }

  @Test
  void damagedNewerAndOtherFilesAreToldApartAndKept() throws IOException {
    Path file = resource("leaves-1.model");
    TableModel model = TableModel.load(file);
    assertThatThrownBy(() -> Model.load(file)).hasMessageContaining("trained on a table");
    assertThatThrownBy(() -> model.save(folder.resolve("leaves.csv")))
        .hasMessageContaining("left as it is");
    byte[] stored = Files.readAllBytes(file);
    stored[stored.length / 2] ^= 1;
    Files.write(file, stored);
    assertThatThrownBy(() -> TableModel.load(file)).hasMessageContaining("damaged");
    assertThatThrownBy(() -> model.save(file)).hasMessageContaining("left as it is");
    stored[16]++;
    Files.write(file, stored);
    assertThatThrownBy(() -> TableModel.load(file)).hasMessageContaining("newer");
  }

  @Test
  void whatCannotBeFittedIsRefusedWithItsCause() {
    assertThatThrownBy(() -> TableModel.fit(table("a,b\n1,2\n3,5\n"), LDA, false))
        .hasMessageContaining("two labels");
    assertThatThrownBy(() -> TableModel.fit(table("a,b\n1,2\n1,2\n"), PCA, true))
        .hasMessageContaining("no component");
    assertThatThrownBy(() -> TableModel.fit(leaves, Recipe.named("local"), false))
        .hasMessageContaining("for pictures");
    assertThatThrownBy(() -> TableModel.fit(leaves, PCA.withNeighbors(3), false))
        .hasMessageContaining("'neighbors'");
  }
}
