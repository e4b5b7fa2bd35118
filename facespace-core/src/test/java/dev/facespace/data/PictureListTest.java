package dev.facespace.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.facespace.FacespaceException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PictureListTest {
  @TempDir Path folder;

  private List<Labelled> read(String text) throws IOException {
    return Source.read(Files.writeString(folder.resolve("list.csv"), text));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "file,name\na/1.jpg,Ada\nb.png,Grace Hopper\n",
        "\uFEFFFILE;Name\r\n;\r\na\\1.jpg;Ada\r\n\r\nb.png;Grace\u00A0Hopper ;\r\n",
        "sep=|\nname|File name\nAda|a/1.jpg\nGrace Hopper|b.png",
        "Staff, March\n\n\tpath\tlabel\n\ta/1.jpg\tAda\n\tb.png\tGrace Hopper\n\tTotal\t2\n",
        "file, name\r\"a/1.jpg\", \"Ada\"\rfile, name\rb.png, Grace Hopper\rExported today\r",
        "a/1.jpg;Ada\n# none yet\nb.png;Grace Hopper\n",
        "Wer;Datei\nAda;a/1.jpg\nGrace Hopper;b.png\n"
      })
  void everyDialectGivesTheSameList(String text) throws IOException {
    assertThat(read(text))
        .containsExactly(
            new Labelled(folder.resolve("a/1.jpg"), "Ada"),
            new Labelled(folder.resolve("b.png"), "Grace Hopper"));
    assertThat(Table.isTable(folder.resolve("list.csv"))).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "UTF-8,Zoë",
    "UTF-8,José",
    "UTF-8,张伟",
    "UTF-16,José 张伟",
    "x-UTF-16LE-BOM,José 张伟",
    "windows-1252,José",
    "windows-1252,Müller",
    "windows-1252,François O’Neil"
  })
  void theEncodingIsDetected(String encoding, String name) throws IOException {
    Path list = folder.resolve("list.csv");
    Files.writeString(list, "file,name\r\n1.jpg," + name + "\r\n", Charset.forName(encoding));
    assertThat(Source.read(list).get(0).name()).isEqualTo(name);
  }

  @Test
  void otherColumnsAreKept() throws IOException {
    assertThat(read("file,name,View,person\n1.jpg,happy,left,Ada").get(0).columns())
        .isEqualTo(Map.of("view", "left", "person", "Ada"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          file,name/1.jpg,Ada//2.jpg,       | row 4, column 2: A name cannot be empty
          file,name/1.jpg,Ada/,Grace        | row 3: the file is missing
          file,name/1.jpg,Hopper, Grace     | lies beyond the last column
          file,name/1.jpg,"Ada/2.jpg,Grace  | row 2: a quotation mark
          file,name,name/1.jpg,Ada,Byron    | two columns are headed
          file,view/1.jpg,left/2.jpg,left   | is not a list
          1.jpg,Ada,left/2.jpg,Ada,right    | is not a list
          """)
  void faultsArePlaced(String rows, String message) {
    assertThatThrownBy(() -> read(rows.replace('/', '\n')))
        .isInstanceOf(FacespaceException.class)
        .hasMessageContaining(message);
  }
}
