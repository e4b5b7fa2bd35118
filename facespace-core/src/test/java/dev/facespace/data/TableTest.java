package dev.facespace.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.facespace.FacespaceException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableTest {
  @TempDir Path folder;

  /** Slashes stand for line ends. */
  private Path file(String rows) throws IOException {
    return Files.writeString(folder.resolve("table.csv"), rows.replace('/', '\n'));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "x,y,kind/1.5,-2,a/1234,0.25,b",
        "Flowers, 2nd series;;//x;y;kind/1,5;-2;a/;;/1.234;0,25;b/",
        "kind\tx\ty/a\t1.5\t−2/b\t1,234\t2.5E-1/Total\t1235.5\t-1.75",
        "x,y,kind/cm,kg,-/\"1,5\",-2,a/1 234,\",25\",b",
        ",x,y,kind/0,1.5,-2,a/1,1234,0.25,b",
        "x   y  kind/1.5  -2 a/1234 .25 b"
      })
  void everyDialectGivesTheSameTable(String rows) throws IOException {
    Table table = Table.read(file(rows));
    assertThat(table.values()).isEqualTo(new double[][] {{1.5, -2}, {1234, 0.25}});
    assertThat(table.columnNames()).containsExactly("x", "y");
    assertThat(table.labels()).contains(List.of("a", "b"));
    assertThat(Table.isTable(file(rows))).isTrue();
  }

  @Test
  void theHeaderAndTheLabelsAreOptional() throws IOException {
    Table table = Table.read(file("1.125,2/3,4"));
    assertThat(table.values()).isEqualTo(new double[][] {{1.125, 2}, {3, 4}});
    assertThat(table.columnNames()).containsExactly("column 1", "column 2");
    assertThat(table.labels()).isEmpty();
    assertThat(Table.read(file("1,2,a/3,4,b")).labels()).contains(List.of("a", "b"));
  }

  @Test
  void numbersMayBeLabelsOrHeadings() throws IOException {
    assertThat(Table.read(file("Class,400,410/7,1,2")).labels()).contains(List.of("7"));
    assertThat(Table.read(file("0,1,2/7,8,9")).rowCount()).isEqualTo(1);
    assertThat(Table.read(file("x,Digit/1,7"), "digit").labels()).contains(List.of("7"));
    assertThat(Table.read(file("7,1/8,2"), "1").labels()).contains(List.of("7", "8"));
    assertThatThrownBy(() -> Table.read(file("x,y/1,2"), "z")).hasMessageContaining("[x, y]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          x,y/1,2/3,/5,6           | row 3, column 2 (y): the number is missing
          x,y/1,2//3,oops/5,6      | row 4, column 2 (y): "oops" is not a number
          x,y/NA,NA/1,2/3,4        | row 2, column 1 (x): "NA"
          x,y/1,NaN/3,NaN/5,6      | row 2, column 2 (y): "NaN"
          x;y/1.234;2/5;6          | row 2, column 1 (x): "1.234" could have a decimal mark
          x;y/1.5;2/5;6,5          | row 3, column 2 (y): "6,5" has another decimal mark
          x,y/1,2/3,4/1,5,2        | row 4: "2" lies beyond
          x,y/1,1e99               | beyond the limit
          x,y                      | no rows of numbers
          """)
  void faultsArePlaced(String rows, String message) {
    assertThatThrownBy(() -> Table.read(file(rows)))
        .isInstanceOf(FacespaceException.class)
        .hasMessageContaining(message);
  }
}
