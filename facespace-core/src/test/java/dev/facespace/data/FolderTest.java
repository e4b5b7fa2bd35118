package dev.facespace.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.facespace.internal.files.FileNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FolderTest {
  private static final String PICTURE = "P2 1 1 255 0";

  @TempDir Path folder;
  private final List<String> notes = new ArrayList<>();

  private void create(String content, String... files) throws IOException {
    for (String written : files) {
      Path file = new FileNames().resolve(folder, written);
      Files.createDirectories(file.getParent());
      Files.writeString(file, content);
    }
  }

  private List<String> names(Path source) {
    return Source.read(source, notes::add).stream().map(Labelled::name).toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Ada.JPG,J. R. Smith.jpg,Z. Jr..png       | Ada,J. R. Smith,Z. Jr.             | 0
          subject01.happy,subject02.sad.gif        | subject01,subject02                | 0
          ada.byron.jpg,ada.yonath.jpg             | ada.byron,ada.yonath               | 0
          s1.pgm,s2.pgm,t_1.pgm,u_1.pgm            | s1,s2,t_1,u_1                      | 0
          person (1).jpg,person_1.jpg,user_1.jpg   | person (1),person_1,user_1         | 0
          IMG_0001.jpg,IMG_0002.jpg                | IMG_0001,IMG_0002                  | 0
          cadet_1.jpg,cadet_2.jpg                  | cadet_1,cadet_2                    | 0
          Ada - Copy.jpg,Ada.jpg.jpg               | Ada,Ada                            | 0
          Ada (2).jpg,Ada.jpg,Ada_3.jpg            | Ada,Ada,Ada                        | 1
          Ada_1.jpg,Ada_2.jpg,Grace_1.jpg          | Ada,Ada,Grace                      | 1
          Ada_Lovelace_0001.jpg                    | Ada_Lovelace                       | 1
          """)
  void aFlatFolderJoinsPicturesOnlyOnEvidenceAndSaysSo(String files, String people, int noted)
      throws IOException {
    create(PICTURE, files.split(",", -1));
    assertThat(names(folder)).containsExactly(people.split(",", -1));
    assertThat(notes).hasSize(noted);
  }

  @Test
  void clutterIsPassedOverAndDamagedPicturesStay() throws IOException {
    create(PICTURE, "Ada/1", "Ada/._1.jpg", ".git/a.png", "__MACOSX/Ada/1.jpg", "Ada/@eaDir/1.jpg");
    create("P1 of the notes", "README", "Ada/Thumbs.db", "Ada/film.mp4", "docs/list.csv");
    create("", "Ada/empty.jpg");
    assertThat(Pictures.find(folder))
        .containsExactly(folder.resolve("Ada/1"), folder.resolve("Ada/empty.jpg"));
    assertThat(names(folder)).containsExactly("Ada", "Ada");
  }

  @Test
  void foldersUnderAPersonAreTheirs() throws IOException {
    create(PICTURE, "Jose\u0301 张伟/2019/a.jpg", "Jose\u0301 张伟/2020/a.jpg");
    assertThat(names(folder)).containsExactly("José 张伟", "José 张伟");
    assertThat(notes).singleElement().asString().contains("2 folders");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void linksNeitherLoopNorMixPeople() throws IOException {
    create(PICTURE, "known/Ada/1.jpg", "known/Grace/1.jpg", "other/1.jpg");
    Path known = folder.resolve("known");
    Files.createSymbolicLink(known.resolve("Ada/up"), folder);
    Files.createSymbolicLink(known.resolve("Ada/friend"), known.resolve("Grace"));
    Files.createSymbolicLink(known.resolve("again"), known);
    Files.createSymbolicLink(known.resolve("Ida"), folder.resolve("other"));
    assertThat(names(known)).containsExactly("Ada", "Grace", "Ida");
    assertThat(Pictures.find(known)).hasSize(3);
  }

  @Test
  void anEmptyOrMissingFolderIsAnError() {
    assertThatThrownBy(() -> Source.read(folder)).hasMessageContaining("holds no pictures");
    assertThatThrownBy(() -> Source.read(folder.resolve("x"))).hasMessageContaining("not exist");
    assertThatThrownBy(() -> Pictures.find(folder.resolve("x"))).hasMessageContaining("not exist");
  }

  @Test
  void aListFindsFilesInEitherNormalFormAndCase() throws IOException {
    create(PICTURE, "Photos/Jose\u0301.JPG");
    create("file,name\n.\\photos\\José.jpg,José\ngone.jpg,Ada", "list.csv");
    assertThat(Source.read(folder.resolve("list.csv")))
        .extracting(entry -> Files.exists(entry.file()))
        .containsExactly(true, false);
  }
}
