package dev.facespace.recipe;

import dev.facespace.FacespaceException;
import dev.facespace.Progress;
import dev.facespace.data.Labelled;
import dev.facespace.detect.Face;
import dev.facespace.image.Image;
import dev.facespace.image.Point;
import dev.facespace.internal.Attempt;
import dev.facespace.internal.Hint;
import dev.facespace.internal.Internal;
import dev.facespace.internal.model.Origin;
import dev.facespace.internal.photo.MainFace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/**
 * Reads named photos on all cores and takes one face from each. In a photo of several it takes the
 * one that matches the person's other photos or, failing that, the clear subject. It never guesses.
 * Its two rates are the default false-accept rate and half of it.
 */
public final class Intake {
  /** A face is the person's if so few strangers would match as well. */
  private static final double MATCH = 0.005;

  /** The clear subject may be the person unless so many strangers would match as well. */
  private static final double MISMATCH = 0.01;

  /** The person's other photos that a face is compared with. */
  private static final int REFERENCES = 20;

  /** Photos wait for the person's other photos within so many, which keeps memory flat. */
  private static final int STRETCH = 2000;

  /** What became of a photo that needs a word. */
  public enum Kind {
    /** One of several faces was taken. */
    CHOSEN,
    /** It changed what a gallery held of that photo, or a correction overruled it. */
    NOTICE,
    /** It shows no face. */
    NO_FACE,
    /** It could not be read, or none of its faces is clearly the person's. */
    FAILED
  }

  /**
   * A word about one photo. The message names the file.
   *
   * @param failure what kept the photo from being used, such as a {@link SeveralFacesException}
   */
  public record Note(
      Path file,
      Kind kind,
      String message,
      Optional<FacespaceException> failure,
      @Internal Optional<Hint> hint) {
    @Internal
    public Note {}

    public Note(Path file, Kind kind, String message) {
      this(file, kind, message, Optional.empty(), Optional.empty());
    }

    @Internal
    public static Note notice(Path file, String message) {
      return new Note(file, Kind.NOTICE, message);
    }

    public static Note failure(Path file, FacespaceException cause) {
      Kind kind = cause instanceof NoFaceException ? Kind.NO_FACE : Kind.FAILED;
      return new Note(
          file, kind, String.valueOf(cause.getMessage()), Optional.of(cause), cause.hint());
    }

    @Internal
    public Note with(Hint step) {
      return new Note(file, kind, message, failure, Optional.of(step));
    }
  }

  /** Hears of notes and progress, on the calling thread. */
  public interface Listener extends Progress {
    /** Stops at the first photo that gives no face. */
    Listener STRICT =
        note -> {
          if (note.kind() == Kind.NO_FACE || note.kind() == Kind.FAILED) {
            throw note.failure().orElseGet(() -> new FacespaceException(note.message()));
          }
        };

    void note(Note note);

    /** Notes a file that could not be used. */
    default void failed(Path file, FacespaceException cause) {
      note(Note.failure(file, cause));
    }

    @Override
    default void report(String stage, long done, long total) {}
  }

  /**
   * The faces of a photo.
   *
   * @param subject the one that is clearly the subject by size and position
   */
  public record Faces(List<Specimen> all, Optional<Specimen> subject) {}

  private final Recipe recipe;
  private final Function<String, List<Appearance>> enrolled;
  private final boolean keepsOrigins;

  public Intake(Recipe recipe) {
    this(recipe, name -> List.of(), false);
  }

  private Intake(Recipe recipe, Function<String, List<Appearance>> enrolled, boolean keepsOrigins) {
    this.recipe = recipe.requireNetwork("This recipe");
    this.enrolled = enrolled;
    this.keepsOrigins = keepsOrigins;
  }

  /** Also matches against the faces that each name has in a gallery, and gives each its origin. */
  @Internal
  public Intake forGallery(Function<String, List<Appearance>> faces) {
    return new Intake(recipe, faces, true);
  }

  /** Hands over each photo's face. Photos of several faces come a little later than their turn. */
  public void read(List<Labelled> photos, Listener listener, BiConsumer<Labelled, Specimen> sink) {
    for (int from = 0; from < photos.size(); from += STRETCH) {
      int before = from;
      read(
          photos.subList(from, Math.min(from + STRETCH, photos.size())),
          listener,
          (stage, done, total) -> listener.report(stage, before + done, photos.size()),
          sink);
    }
  }

  private void read(
      List<Labelled> photos,
      Listener listener,
      Progress progress,
      BiConsumer<Labelled, Specimen> sink) {
    Map<String, List<Appearance>> references = new HashMap<>();
    List<Runnable> crowded = new ArrayList<>();
    Attempt.each(
        photos,
        photo -> faces(photo.file()),
        (photo, faces) -> {
          List<Appearance> own = references.computeIfAbsent(photo.name(), n -> new ArrayList<>());
          if (faces.all().isEmpty()) {
            listener.failed(photo.file(), new NoFaceException(photo.file().toString()));
          } else if (faces.all().size() > 1) {
            crowded.add(() -> chooseAmong(faces, photo, own, listener, sink));
          } else {
            if (recipe.findsFaces() && own.size() < REFERENCES) {
              own.add(faces.all().get(0).appearance());
            }
            sink.accept(photo, faces.all().get(0));
          }
        },
        (photo, failure) -> listener.failed(photo.file(), failure),
        "Reading pictures",
        progress);
    crowded.forEach(Runnable::run);
  }

  private void chooseAmong(
      Faces faces,
      Labelled photo,
      List<Appearance> own,
      Listener listener,
      BiConsumer<Labelled, Specimen> sink) {
    String file = photo.file().toString();
    int count = faces.all().size();
    choose(faces, photo.name(), own)
        .ifPresentOrElse(
            one -> {
              listener.note(
                  new Note(photo.file(), Kind.CHOSEN, chose(file, count, photo.name(), one)));
              sink.accept(photo, one);
            },
            () -> listener.failed(photo.file(), unclear(file, faces, photo.name())));
  }

  /** The examples in a list of photos, numbered from 1. */
  public List<Example> examples(List<Labelled> photos, Listener listener) {
    List<Example> examples = new ArrayList<>();
    read(
        photos,
        listener,
        (photo, face) -> examples.add(Example.of(examples.size() + 1L, photo, face.appearance())));
    return examples;
  }

  /** Every face in photos of nobody who is enrolled. */
  public List<Specimen> strangers(List<Path> files, Listener listener) {
    List<Specimen> found = new ArrayList<>();
    Attempt.each(
        files,
        this::faces,
        (file, faces) -> found.addAll(faces.subject().map(List::of).orElse(faces.all())),
        listener::failed,
        "Reading strangers",
        listener);
    return found;
  }

  /**
   * The person's face in one picture.
   *
   * @param source what to call the picture in a message
   * @throws NoFaceException if it shows none
   * @throws SeveralFacesException if none is clearly theirs
   */
  public Specimen take(String name, Image picture, String source) {
    Faces faces = faces(picture);
    if (faces.all().isEmpty()) {
      throw new NoFaceException(source);
    }
    return choose(faces, name, List.of()).orElseThrow(() -> unclear(source, faces, name));
  }

  private Faces faces(Path file) {
    Image picture = Image.read(file);
    return Attempt.naming(file, () -> faces(picture));
  }

  /** Finds and describes every face. */
  public Faces faces(Image picture) {
    List<Specimen> described = recipe.specimens(picture);
    List<Specimen> all = keepsOrigins ? Origin.attach(picture, described) : described;
    List<Face> found = all.stream().map(Specimen::face).toList();
    return new Faces(all, MainFace.clear(found, picture.size()).map(found::indexOf).map(all::get));
  }

  /** The face that is clearly the person's, by their other photos or else by size and position. */
  public Optional<Specimen> choose(Faces faces, String name, List<Appearance> otherPhotos) {
    if (faces.all().size() < 2 || !recipe.namesPeople()) {
      return faces.subject();
    }
    List<Appearance> own = new ArrayList<>(otherPhotos);
    own.addAll(enrolled.apply(name));
    if (own.isEmpty()) {
      return faces.subject();
    }
    Likeness likeness = recipe.likeness();
    ToDoubleFunction<Specimen> chance =
        face -> likeness.verify(face.appearance(), own, MATCH).strangerChance();
    if (faces.subject().filter(face -> chance.applyAsDouble(face) < MISMATCH).isPresent()) {
      return faces.subject();
    }
    List<Specimen> matching =
        faces.all().stream().filter(face -> chance.applyAsDouble(face) <= MATCH).toList();
    if (matching.size() == 1) {
      return Optional.of(matching.get(0));
    }
    return wouldKnow(own) ? Optional.empty() : faces.subject();
  }

  /**
   * Whether a face that does not match these photos is somebody else's. A network can be believed;
   * another recipe has to show it by matching the photos with each other.
   */
  private boolean wouldKnow(List<Appearance> own) {
    if (recipe.method().signature().isEmbedding() && recipe.likeness().knowsStrangers()) {
      return true;
    }
    List<Appearance> rest = own.subList(1, own.size());
    return !rest.isEmpty() && recipe.likeness().verify(own.get(0), rest, MISMATCH).same();
  }

  private static SeveralFacesException unclear(String source, Faces faces, String name) {
    return new SeveralFacesException(
        "%s shows %d faces and none is clearly %s's. Crop it, or add a photo of %s alone."
            .formatted(source, faces.all().size(), name, name),
        faces.all().stream().map(Specimen::face).toList());
  }

  private static String chose(String source, int count, String name, Specimen chosen) {
    Point centre = chosen.face().box().center();
    return "%s shows %d faces; took the one at (%d, %d) as %s."
        .formatted(source, count, Math.round(centre.x()), Math.round(centre.y()), name);
  }
}
