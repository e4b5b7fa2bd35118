package dev.facespace.gallery;

import dev.facespace.data.Labelled;
import dev.facespace.internal.Hint;
import dev.facespace.internal.metadata.Tag;
import dev.facespace.internal.names.Names;
import dev.facespace.internal.names.Spelling;
import dev.facespace.internal.store.Enrolments;
import dev.facespace.internal.store.Enrolments.Entry;
import dev.facespace.internal.store.Enrolments.Provenance;
import dev.facespace.internal.store.People;
import dev.facespace.internal.store.Staging.Staged;
import dev.facespace.internal.store.Statements;
import dev.facespace.internal.store.StoredPaths;
import dev.facespace.internal.store.StoredSpecimen;
import dev.facespace.internal.store.Tables;
import dev.facespace.linalg.Matrix;
import dev.facespace.recipe.Appearance;
import dev.facespace.recipe.Example;
import dev.facespace.recipe.Intake;
import dev.facespace.recipe.Likeness;
import dev.facespace.recipe.Member;
import dev.facespace.recipe.Specimen;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Takes described faces into a gallery, within one action, so that each is there once. */
final class Enrolling {
  /** A face that is read again from its file is closer to itself than this share of strangers. */
  private static final double SAME_FACE = 1e-5;

  /** A name, and the file that it was given to. */
  record Filed(String name, Provenance source) {}

  private final Tables tables;
  private final Enrolments enrolments;
  private final Statements statements;
  private final People people;
  private final Likeness likeness;
  private final Consumer<Intake.Note> notes;
  private final boolean overrules;
  private final Map<Filed, List<Tag>> tagged;
  private final Map<Long, Provenance> seen = new HashMap<>();
  private final List<Filed> files = new ArrayList<>();
  private final Set<Long> taken = new LinkedHashSet<>();
  private int added;
  private int repeated;
  private final List<String> moved = new ArrayList<>();

  private boolean passedOver;

  /**
   * Gives a note on each photo that needs one.
   *
   * @param tagged all the tags of each face whose name is that of a tag
   * @param overrules whether a name that is given to a face overrules a correction
   */
  Enrolling(
      Tables tables, Consumer<Intake.Note> notes, Map<Filed, List<Tag>> tagged, boolean overrules) {
    this.overrules = overrules;
    this.tagged = tagged;
    this.tables = tables;
    this.enrolments = tables.enrolments();
    this.statements = tables.statements();
    this.people = tables.people();
    this.likeness = tables.recipe().likeness();
    this.notes = notes;
  }

  static Staged staged(Labelled photo, Specimen face) {
    Member member = Example.of(0, photo, face.appearance()).member();
    String place = StoredPaths.place(photo.file().toAbsolutePath().normalize());
    return new Staged(
        Names.clean(member.name()),
        StoredSpecimen.of(face),
        new Provenance(member.source(), Optional.of(place), member.view()));
  }

  /** Whether a face was left as it is because of a correction. */
  boolean hasPassedOver() {
    return passedOver;
  }

  /** For each face that changed its name, a clause on its picture and whose it was. */
  List<String> moved() {
    return moved;
  }

  Enrolled run() {
    tables.staging().each(this::add);
    files.forEach(this::dropReplaced);
    return result();
  }

  /** What has been done, with the people as they are now. */
  Enrolled result() {
    return new Enrolled(added, repeated, moved.size(), Enrolled.entries(tables, taken));
  }

  private void add(Staged staged) {
    long face = storedFace(staged);
    Provenance source = staged.source();
    if (source.place().isPresent()) {
      seen.putIfAbsent(face, source);
      files.add(new Filed(staged.name(), source));
    }
    Optional<String> before = nameOf(face);
    List<Tag> tags = tagged.getOrDefault(new Filed(staged.name(), source), List.of());
    boolean accepted =
        staged.name().isEmpty()
            ? !statements.mention(face)
            : tags.isEmpty() ? name(face, staged) : tag(face, tags, source);
    Optional<String> after = nameOf(face);
    boolean isNew = accepted && enrolments.ofFace(face).isEmpty();
    if (isNew) {
      enrolments.add(face, staged.face(), source);
    }
    if (accepted) {
      taken.add(face);
    }
    if (accepted && before.isPresent() && !before.equals(after)) {
      note(
          source,
          "%s was under %s, and is now under %s.",
          before.orElseThrow(),
          after.orElseThrow());
      String picture = source.name().isEmpty() ? "The picture" : source.name();
      moved.add(picture + " is enrolled as " + before.orElseThrow());
      added++;
    } else if (isNew) {
      added++;
    } else {
      repeated++;
    }
  }

  /** A file's place in a folder or list does not overrule a correction; a name given to it does. */
  private boolean name(long face, Staged staged) {
    int person = people.obtain(staged.name());
    if ((staged.source().place().isPresent() || !overrules) && statements.denies(face, person)) {
      passedOver = true;
      Optional<Entry> entry = enrolments.ofFace(face);
      note(
          staged.source(),
          Optional.of(entry.isPresent() ? Hint.MOVE_FACE : Hint.NAME_FACE),
          "%s was passed over, because you said that its face is not %s. If it is after all, %s.",
          staged.name(),
          entry
              .map(own -> "move face " + own.member().id() + " to them")
              .orElse("name it in the album"));
      return false;
    }
    statements.name(face, person);
    return true;
  }

  /** Tells whether the face has a name now, which may be that of a correction. */
  private boolean tag(long face, List<Tag> tags, Provenance source) {
    var unused = tables.tags().apply(face, tags, name -> {});
    tables.tags().remember(face, tags, false);
    boolean named = nameOf(face).isPresent();
    if (!named) {
      note(
          source,
          "%s has a tag that was passed over, since you have corrected or forgotten that face.");
    }
    return named;
  }

  /** The stored face that this is, which is added if there is none. */
  private long storedFace(Staged staged) {
    StoredSpecimen described = staged.face();
    List<Entry> equal =
        enrolments.with(described.appearance()).stream()
            .sorted(Comparator.comparing(entry -> !entry.member().name().equals(staged.name())))
            .toList();
    if (!equal.isEmpty() && (described.origin().isEmpty() || hasPhoto(equal.get(0)))) {
      return equal.get(0).face();
    }
    if (described.origin().isEmpty()) {
      return tables.faces().addWithoutPhoto();
    }
    Matrix signature = likeness.signatures(List.of(described.appearance()));
    long face = tables.photos().faceOf(described.face(), signature, described.origin().get());
    if (enrolments.ofFace(face).isEmpty()) {
      Stream.concat(equal.stream(), enrolments.from(staged.source()).stream())
          .filter(entry -> !hasPhoto(entry) && isSame(entry, described.appearance()))
          .findFirst()
          .ifPresent(entry -> supersede(entry, face, staged));
    }
    return face;
  }

  private boolean hasPhoto(Entry entry) {
    return tables.faces().hasPhoto(entry.face());
  }

  private Optional<String> nameOf(long face) {
    return statements.personOf(face).flatMap(people::nameOf);
  }

  private boolean isSame(Entry entry, Appearance face) {
    return entry.digest().equals(face.digest())
        || likeness.verify(face, List.of(enrolments.appearance(entry)), SAME_FACE).same();
  }

  /** An enrolment that knew only its crop has met its photo. */
  private void supersede(Entry entry, long face, Staged staged) {
    if (!statements.mention(face)) {
      enrolments.transfer(entry, face, staged.face(), staged.source());
    } else if (entry.member().name().equals(staged.name())) {
      statements.withdraw(entry.face());
    }
  }

  /**
   * Drops the face that a file showed before it was replaced. Only a file that is filed under the
   * person's name stands for its face: any other may be a scratch file, used for photo after photo.
   */
  private void dropReplaced(Filed file) {
    for (Entry entry : enrolments.from(file.source())) {
      Provenance now = seen.get(entry.face());
      if (now != null) {
        if (!now.place().equals(file.source().place())) {
          enrolments.setSource(entry.face(), now);
        }
      } else if (entry.member().name().equals(file.name())
          && Spelling.of(file.name()).occursIn(file.source().name())) {
        statements.withdraw(entry.face());
        note(
            file.source(),
            "%s shows another picture now, so its old face %s was removed from %s.",
            entry.member().id(),
            file.name());
      }
    }
  }

  private void note(Provenance source, String message, Object... values) {
    note(source, Optional.empty(), message, values);
  }

  /** The message's first value is the file. */
  private void note(Provenance source, Optional<Hint> hint, String message, Object... values) {
    if (source.place().isPresent()) {
      Object[] all = Stream.concat(Stream.of(source.name()), Stream.of(values)).toArray();
      var note = Intake.Note.notice(Path.of(source.name()), message.formatted(all));
      notes.accept(hint.map(note::with).orElse(note));
    }
  }
}
