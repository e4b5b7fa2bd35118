package dev.facespace.internal.cli;

import dev.facespace.FacespaceException;
import dev.facespace.gallery.Gallery;
import dev.facespace.gallery.Suspicion;
import dev.facespace.internal.output.Answers;
import dev.facespace.internal.output.Json;
import dev.facespace.internal.output.Words;
import dev.facespace.recipe.Member;
import dev.facespace.recipe.Person;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The small commands that look after a gallery's people. None needs the original photos. */
final class PeopleCommands {
  private static final String FACE = "Its number, as 'list' and 'check' show it.";

  private PeopleCommands() {}

  /** A command on a gallery that exists. */
  abstract static class OnGallery extends Subcommand {
    @Parameters(
        index = "0",
        paramLabel = "GALLERY",
        description = "The gallery file, or an album's folder.")
    Path file = Path.of("");

    abstract void run(Gallery gallery);

    @Override
    final void run() {
      try (Gallery gallery = Gallery.openExisting(AlbumView.galleryOf(file))) {
        run(gallery);
      }
    }

    /** Reports a change. */
    final void done(String words) {
      output.print(
          "gallery message", Json.object().put("gallery", file).put("message", words), words);
    }
  }

  @Command(
      name = "list",
      description = "List a gallery's people, or one person's faces with their numbers.",
      footer = {
        "%nExamples:",
        "  facespace list people.faces",
        "  facespace list people.faces Ada"
      })
  static final class ListPeople extends OnGallery {
    @Parameters(index = "1", arity = "0..1", paramLabel = "NAME", description = "Whose faces.")
    private @Nullable String name;

    @Override
    void run(Gallery gallery) {
      if (name == null) {
        Identities identities = Identities.of(gallery);
        Output.Lines lines = output.open(identities.columns("name faces"));
        for (Person person : gallery.people()) {
          Optional<String> own = Optional.of(person.name());
          lines.add(
              identities.addTo(Answers.person(person), own),
              person.name() + "  (" + Words.faces(person.faces()) + ")" + identities.keyOf(own));
        }
      } else {
        List<Member> faces = gallery.faces(name);
        Output.Lines lines = output.open("face name source view");
        faces.forEach(face -> lines.add(Answers.member(face), face.id() + "  " + face.source()));
      }
    }
  }

  @Command(
      name = "rename",
      description = "Give a person another name.",
      footer = {"%nExample:", "  facespace rename people.faces Ada \"Ada Lovelace\""})
  static final class Rename extends OnGallery {
    @Parameters(index = "1", paramLabel = "OLD", description = "The present name.")
    private String name = "";

    @Parameters(index = "2", paramLabel = "NEW", description = "A name that nobody else has.")
    private String newName = "";

    @Override
    void run(Gallery gallery) {
      gallery.rename(name, newName);
      done("Renamed " + name + " to " + newName + ".");
    }
  }

  @Command(
      name = "merge",
      description = "Join two names of one person.",
      footer = {"%nExample:", "  facespace merge people.faces Ada \"Ada Lovelace\""})
  static final class Merge extends OnGallery {
    @Parameters(index = "1", paramLabel = "NAME", description = "The name that goes.")
    private String name = "";

    @Parameters(index = "2", paramLabel = "INTO", description = "The name that stays.")
    private String into = "";

    @Override
    void run(Gallery gallery) {
      gallery.merge(name, into);
      done("Merged " + name + " into " + into + ".");
    }
  }

  @Command(
      name = "move",
      description = "Give single faces to another person, who may be new.",
      footer = {"%nExample:", "  facespace move people.faces 17 --to Grace"})
  static final class Move extends OnGallery {
    @Parameters(index = "1..*", arity = "1..*", paramLabel = "FACE", description = FACE)
    private List<Long> faces = new ArrayList<>();

    @Option(names = "--to", required = true, paramLabel = "NAME", description = "Whose they are.")
    private String name = "";

    @Override
    void run(Gallery gallery) {
      gallery.move(faces, name);
      done("Moved " + Words.faces(faces) + " to " + name + ".");
    }
  }

  @Command(
      name = "undo",
      description = "Take back the last enrolment, correction or other change.",
      footer = {"%nExamples:", "  facespace undo people.faces", "  facespace undo Pictures/"})
  static final class Undo extends OnGallery {
    @Override
    void run(Gallery gallery) {
      String nothing =
          " has nothing to undo. Only the last change can be undone, and 'forget' never can.";
      String action = gallery.undo().orElseThrow(() -> new FacespaceException(file + nothing));
      done("Undid " + action + ".");
    }
  }

  @Command(
      name = "remove",
      description = "Remove single faces, by the numbers that 'list' and 'check' show.",
      footer = {"%nExample:", "  facespace remove people.faces 17"})
  static final class Remove extends OnGallery {
    @Parameters(index = "1..*", arity = "1..*", paramLabel = "FACE", description = FACE)
    private List<Long> faces = new ArrayList<>();

    @Override
    void run(Gallery gallery) {
      gallery.remove(faces);
      done("Removed " + Words.faces(faces) + ".");
    }
  }

  @Command(
      name = "forget",
      description = "Erase a person from the gallery's bytes: name, faces and share of the model.",
      footer = {"%nExample:", "  facespace forget people.faces Ada"})
  static final class Forget extends OnGallery {
    @Parameters(index = "1", paramLabel = "NAME", description = "The person.")
    private String name = "";

    @Option(
        names = {"-y", "--yes"},
        description = "Do not ask first. It asks only on a terminal.")
    private boolean sure;

    @Override
    void run(Gallery gallery) {
      String question = "Erase %s from %s? This cannot be undone.".formatted(name, file);
      if (!sure && !console.confirms(question)) {
        throw new FacespaceException("Nothing was changed.");
      }
      gallery.forget(name);
      done("Forgot " + name + ".");
      if (gallery.hasFixedModel()) {
        console.note(
            "The gallery's fixed model is unchanged. If it was trained on this person, train"
                + " it again without them and enrol into a new gallery.");
      }
    }
  }

  @Command(
      name = "check",
      description = "List likely mistakes: a face under the wrong name, or two names for one face.",
      footer = {
        "%nExamples:",
        "  facespace check people.faces",
        "  facespace check people.faces --move"
      })
  static final class Check extends OnGallery {
    @Option(
        names = "--move",
        description = "Move each face that looks more like another person to them.")
    private boolean move;

    @Override
    void run(Gallery gallery) {
      List<Suspicion> doubts = gallery.check();
      Output.Lines lines =
          output.open("kind face.face face.name face.source other=other.name score");
      for (Suspicion doubt : doubts) {
        lines.add(
            Answers.suspicion(doubt),
            "%s (%s, %s)"
                .formatted(doubt.message(), doubt.face().source(), doubt.other().source()));
      }
      if (doubts.isEmpty()) {
        console.note("Found no likely mistake.");
      } else if (move) {
        Map<Long, String> names =
            doubts.stream()
                .filter(doubt -> doubt.kind() == Suspicion.Kind.NEARER_TO_ANOTHER)
                .collect(
                    Collectors.toMap(doubt -> doubt.face().id(), doubt -> doubt.other().name()));
        gallery.move(names);
        console.note("Moved " + Words.faces(names.size()) + ".");
      }
    }
  }
}
