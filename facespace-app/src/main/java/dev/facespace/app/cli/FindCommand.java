package dev.facespace.app.cli;

import dev.facespace.data.Pictures;
import dev.facespace.gallery.Sighting;
import dev.facespace.image.Image;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "find",
    description = "List an album's photos of one person, by name or by an example photo.",
    footer = {
      "%nExamples:",
      "  facespace find Pictures/ Ada",
      "  facespace find people.faces --like ada.jpg --format json"
    })
final class FindCommand extends Job {
  @Parameters(index = "0", paramLabel = "ALBUM", description = AlbumView.ARGUMENT)
  private Path where = Path.of("");

  @Parameters(index = "1", arity = "0..1", paramLabel = "NAME", description = "The person.")
  private @Nullable String name;

  @Option(names = "--like", paramLabel = "PICTURE", description = "A photo of the person instead.")
  private @Nullable Path like;

  @Mixin private RateOption rate = new RateOption();
  @Mixin private Output output = new Output();

  @Override
  void run() {
    String person = name;
    Path example = like;
    if (person != null && example == null) {
      if (Pictures.isPicture(Path.of(person))) {
        throw new IllegalArgumentException("To search by a photo, give it as --like " + person);
      }
      AlbumView.open(where, (album, view) -> print(album.find(person, rate.query()), view));
    } else if (person == null && example != null) {
      AlbumView.open(where, (album, view) -> print(album.find(Image.read(example)), view));
    } else {
      throw new IllegalArgumentException("Give either a NAME or --like PICTURE.");
    }
  }

  private void print(List<Sighting> found, AlbumView view) {
    List<Sighting> faces = view.within(found);
    if (output.isText()) {
      AlbumView.byFile(faces).stream().map(view::file).distinct().forEach(console()::print);
    } else {
      view.print(faces, output, console());
    }
    if (faces.isEmpty()) {
      console().note("Found no photo of this person.");
    }
  }
}
