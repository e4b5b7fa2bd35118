package dev.facespace.internal.cli;

import dev.facespace.FacespaceException;
import dev.facespace.data.Labelled;
import dev.facespace.gallery.Enrolled;
import dev.facespace.gallery.Gallery;
import dev.facespace.internal.files.FileKinds;
import dev.facespace.internal.names.Names;
import dev.facespace.internal.output.Answers;
import dev.facespace.internal.output.Json;
import dev.facespace.internal.output.Messages;
import dev.facespace.internal.output.Words;
import dev.facespace.recipe.Intake;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Person;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "enroll",
    description = "Add people's faces to a gallery, making it if there is none.",
    footer = {
      "%nA SOURCE is a folder with a subfolder for each name, a folder of pictures named after"
          + " their people, or a CSV list with the columns file and name.",
      "%nExamples:",
      "  facespace enroll people.faces known/",
      "  facespace enroll people.faces a.jpg b.jpg --name \"Ada Lovelace\"",
      "  facespace enroll orl.faces train.csv --aligned --recipe fisherfaces"
    })
final class EnrollCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "GALLERY", description = "The gallery file.")
  private Path file = Path.of("");

  @Parameters(index = "1..*", paramLabel = "SOURCE", description = "The named photos.")
  private List<Path> sources = new ArrayList<>();

  @Option(names = "--name", paramLabel = "NAME", description = "All the photos show this person.")
  private @Nullable String name;

  @Option(
      names = "--key",
      paramLabel = "KEY",
      description = "Your own key for that person. With no SOURCE, it replaces theirs.")
  private @Nullable String key;

  @Option(
      names = "--model",
      paramLabel = "MODEL",
      description = "Keep this model fixed, and only project new faces.")
  private @Nullable Path model;

  @Option(
      names = "--strangers",
      paramLabel = "SOURCE",
      description = "Photos of other people, kept only to set the thresholds.")
  private List<Path> strangerSources = new ArrayList<>();

  @Option(
      names = "--no-tags",
      description = "Name photos by their paths even if they have face tags.")
  private boolean noTags;

  @Mixin private RecipeOptions options = new RecipeOptions();

  @Override
  void run() {
    if (key != null && name == null) {
      throw new IllegalArgumentException("--key goes with --name.");
    }
    if (key != null && name != null && sources.isEmpty() && strangerSources.isEmpty()) {
      try (Gallery gallery = Gallery.openExisting(file)) {
        gallery.setKey(name, key);
        print(new Enrolled(0, 0, 0, List.of()), gallery.people(), "Changed the key of " + name);
      }
      return;
    }
    if (sources.isEmpty() && strangerSources.isEmpty()) {
      throw new IllegalArgumentException("Give a SOURCE: the photos to enrol into " + file + ".");
    }
    List<Labelled> photos = photos();
    List<Path> strangers = Inputs.unnamed(strangerSources, console);
    Enrolled enrolled;
    List<Person> people;
    try (Gallery gallery = open()) {
      Intake intake = gallery.intake(options.finding(gallery.recipe()));
      enrolled = enrol(gallery, photos, strangers, intake);
      if (enrolled.added() + enrolled.repeated() == 0) {
        throw new FacespaceException("No face could be enrolled into " + file + ".");
      }
      people = gallery.people();
      if (gallery.refitsToEveryFace() && !people.isEmpty()) {
        console.report("Fitting", 0, -1);
        Messages.notes(gallery.model()).forEach(console::note);
      }
    }
    String repeated =
        enrolled.repeated() == 0
            ? ""
            : " and passed over " + enrolled.repeated() + " already there";
    print(enrolled, people, "Enrolled " + Words.faces(enrolled.added()) + repeated);
  }

  private Enrolled enrol(
      Gallery gallery, List<Labelled> photos, List<Path> strangers, Intake intake) {
    if (key != null) {
      return gallery.enrollWithKey(key, photos, strangers, intake, console);
    }
    return readsTags()
        ? gallery.enrollWithTags(photos, strangers, intake, console)
        : gallery.enroll(photos, strangers, intake, console);
  }

  /** A name that was typed, or put in a list, says more than a tag. */
  private boolean readsTags() {
    return !noTags
        && name == null
        && sources.stream().allMatch(path -> Files.isDirectory(path) || FileKinds.isPicture(path));
  }

  private List<Labelled> photos() {
    if (name == null) {
      return Inputs.sources(sources, console);
    }
    String clean = Names.clean(name);
    return sources.stream()
        .flatMap(
            path ->
                Files.exists(path)
                    ? Inputs.unnamed(List.of(path), console).stream()
                    : Stream.of(path))
        .map(photo -> new Labelled(photo, clean))
        .toList();
  }

  private Gallery open() {
    if (model != null) {
      Model fixed = Inputs.model(model, console);
      var unused = options.applyTo(fixed, model);
      return Gallery.open(file, fixed);
    }
    return options.open(file, console);
  }

  private void print(Enrolled enrolled, List<Person> people, String done) {
    Json result =
        Json.object()
            .put("gallery", file)
            .put("added", enrolled.added())
            .put("repeated", enrolled.repeated())
            .put("moved", enrolled.moved())
            .put("people", people.size())
            .put("faces", people.stream().mapToLong(Person::faces).sum())
            .put("enrolled", enrolled.faces().stream().map(Answers::enrolled).toList());
    output.print(
        "gallery added repeated people faces",
        result,
        "%s. %s holds %s.".formatted(done, file, Words.census(people)));
  }
}
