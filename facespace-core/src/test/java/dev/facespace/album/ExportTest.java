package dev.facespace.album;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.facespace.image.Image;
import dev.facespace.recipe.Intake;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ExportTest extends AlbumFixture {
  private Path export(Export.Form form) {
    Path out = root.resolve("out");
    update();
    Export.to(out, form, List.of(photos)).write(album.faces(), Intake.Listener.STRICT);
    return out;
  }

  private static List<String> names(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .map(file -> String.valueOf(file.getFileName()))
          .filter(name -> !name.startsWith("."))
          .toList();
    }
  }

  @Test
  void sheetsFollowNamesAndSpareOtherFiles() throws IOException {
    Path own =
        Files.writeString(Files.createDirectory(root.resolve("out")).resolve("Ada.jpg"), "mine");
    export(Export.Form.SHEETS);
    album.name(1, "Ada");
    album.name(2, "../ADA");
    Path out = export(Export.Form.SHEETS);
    assertThat(names(out)).hasSize(4).contains("Ada.jpg", "Ada-2.jpg", "group-3.jpg");
    assertThat(own).hasContent("mine");
    assertThat(Image.read(out.resolve("Ada-2.jpg")).width())
        .isGreaterThan(Image.read(out.resolve("group-3.jpg")).width());
  }

  @Test
  void linksFollowCorrectionsAndTellEqualNamesApart() throws IOException {
    picture("cyd", 7).write(Files.createDirectory(photos.resolve("more")).resolve("cyd0.png"));
    export(Export.Form.LINKS);
    album.reject(ids("cyd1"));
    album.merge(List.of(1, 2));
    Path out = export(Export.Form.LINKS);
    Path cyd = out.resolve("group-" + groupOf("cyd2"));
    assertThat(names(out)).hasSize(2);
    assertThat(names(cyd)).containsExactlyInAnyOrder("cyd0.png", "cyd0-2.png", "cyd2.png");
    assertThat(Files.readSymbolicLink(cyd.resolve("cyd2.png"))).isEqualTo(photo("cyd2"));
  }

  @Test
  void aCopyThatWasEditedOrIsTheLastOneIsKept() throws IOException {
    Path cyd = export(Export.Form.COPIES).resolve("group-3");
    assertThat(cyd.resolve("cyd0.png")).hasSameBinaryContentAs(photo("cyd0"));
    Files.writeString(cyd.resolve("cyd1.png"), "edited");
    Files.delete(photo("cyd0"));
    album.name(1, "Ada");
    album.merge(List.of(1, 3));
    Path out = export(Export.Form.COPIES);
    assertThat(names(cyd)).containsExactlyInAnyOrder("cyd0.png", "cyd1.png");
    assertThat(names(out.resolve("Ada"))).hasSize(7);
  }

  @Test
  void aPersonNamedLikeTheAlbumGetsAnotherFolder() throws IOException {
    update();
    album.name(1, "photos");
    Export.to(root, Export.Form.COPIES, List.of(photos))
        .write(album.faces(), Intake.Listener.STRICT);
    assertThat(names(photos)).hasSize(12);
    assertThat(names(root.resolve("photos~2"))).hasSize(5);
  }

  @Test
  void theAlbumItselfIsRefused() throws IOException {
    Path alias = Files.createSymbolicLink(root.resolve("alias"), photos);
    assertThatThrownBy(
            () -> Export.to(alias.resolve("new/out"), Export.Form.COPIES, List.of(photos)))
        .hasMessageContaining("within the album");
  }

  @Test
  void copiesAreNotDoubledWhenTheAlbumMoves() throws IOException {
    export(Export.Form.COPIES);
    photos = Files.move(photos, root.resolve("moved"));
    assertThat(names(export(Export.Form.COPIES).resolve("group-3")))
        .containsExactlyInAnyOrder("cyd0.png", "cyd1.png", "cyd2.png");
  }
}
