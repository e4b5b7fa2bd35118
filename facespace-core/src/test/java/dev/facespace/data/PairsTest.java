package dev.facespace.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PairsTest {
  private static final String PAIRS = "2 1\nAda 1 2\nAda 1 Ida 7\nIda 7 8\nIda 7 Ada 2\n";

  @TempDir Path folder;

  @BeforeEach
  void createPhotos() throws IOException {
    for (String photo : List.of("Ada/Ada_0001.jpg", "Ada/Ada_0002.png", "Ida/7.pgm")) {
      Files.createDirectories(folder.resolve(photo).getParent());
      Files.createFile(folder.resolve(photo));
    }
  }

  private List<Pair> read(String text) throws IOException {
    return Pairs.read(Files.writeString(folder.resolve("pairs.txt"), text), folder);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\t", "  ", ",", ";"})
  void pairsKeepTheirFoldsAndMissingPhotos(String separator) throws IOException {
    Path ada1 = folder.resolve("Ada/Ada_0001.jpg");
    Path ada2 = folder.resolve("Ada/Ada_0002.png");
    Path ida = folder.resolve("Ida/7.pgm");
    assertThat(read(PAIRS.replace(" ", separator)))
        .containsExactly(
            new Pair(ada1, ada2, true, 0),
            new Pair(ada1, ida, false, 0),
            new Pair(ida, folder.resolve("Ida/Ida_0008.jpg"), true, 1),
            new Pair(ida, ada2, false, 1));
  }

  @Test
  void aHeaderOfWordsMeansOneFold() throws IOException {
    assertThat(read("name,first,second,\nAda,1,2,\nAda,1,Ida,7\nAda,2,1,"))
        .extracting(Pair::fold)
        .containsExactly(0, 0, 0);
  }

  @ParameterizedTest
  @ValueSource(strings = {",", ",checked", ",,checked twice", ",1", "\t0.5"})
  void whatFollowsAPairIsPassedOver(String rest) throws IOException {
    String longer = PAIRS.replace(" ", ",").replace("\n", rest.replace("\t", ",") + "\n");
    assertThat(read(longer.replace("2,1,1\n", "2,1\n"))).isEqualTo(read(PAIRS));
    assertThat(read(PAIRS.replace("\n", rest + "\n").replaceFirst(".*", "2 1")))
        .isEqualTo(read(PAIRS));
  }

  @Test
  void peopleMayHaveNumbersForNames() throws IOException {
    assertThat(read("7,1,2,,1\n7,1,8,2.0,0\n"))
        .containsExactly(
            new Pair(folder.resolve("7/7_0001.jpg"), folder.resolve("7/7_0002.jpg"), true, 0),
            new Pair(folder.resolve("7/7_0001.jpg"), folder.resolve("8/8_0002.jpg"), false, 0));
  }

  @Test
  void aShortFileOrABadRowIsAnError() {
    assertThatThrownBy(() -> read("2 1\nAda 1 2\n")).hasMessageContaining("promises 4");
    assertThatThrownBy(() -> read(PAIRS.replace("7 8", "7"))).hasMessageContaining("row 4");
    assertThatThrownBy(() -> read("name,first,second\nAda,n/a,2\nAda,1,2\n"))
        .hasMessageContaining("row 2");
  }
}
