package dev.facespace.app.cli;

import dev.facespace.album.Album;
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
      AlbumView.open(where, (album, view) -> byName(person, album, view));
    } else if (person == null && example != null) {
      AlbumView.open(where, (album, view) -> print(album.find(Image.read(example)), view));
    } else {
      throw new IllegalArgumentException("Give either a NAME or --like PICTURE.");
    }
  }

  private void byName(String person, Album album, AlbumView view) {
    List<Sighting> found = view.within(album.find(person, rate.query()));
    print(found, view);
    // They come last, so the walk back from the end stops at the first face of the group.
    for (int i = found.size() - 1;
        i >= 0 && !album.face(found.get(i).id()).name().equals(found.get(i).name());
        i--) {
      Sighting face = found.get(i);
      console()
          .note(
              "%s is less sure: face %s is not in the person's group. 'album name --face' or 'album reject --from' settles it."
                  .formatted(view.file(face), face.id()));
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
