package dev.facespace.internal.output;

import dev.facespace.FacespaceException;
import dev.facespace.internal.Hint;
import dev.facespace.recipe.Intake;
import dev.facespace.recipe.Model;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The library's messages, with the flag or command that helps. */
public final class Messages {
  private Messages() {}

  public static String of(Throwable failure) {
    Optional<Hint> hint = failure instanceof FacespaceException own ? own.hint() : Optional.empty();
    return of(String.valueOf(failure.getMessage()), hint);
  }

  public static String of(Intake.Note note) {
    return of(note.message(), note.hint());
  }

  private static String of(String message, Optional<Hint> hint) {
    return hint.map(step -> of(message, step)).orElse(message);
  }

  public static String of(String message, Hint hint) {
    return message
        + " "
        + switch (hint) {
          case TAKE_AS_ALIGNED -> "Use --aligned for that.";
          case MAKE_GALLERY ->
              "'enroll' makes a new gallery, and 'import' reads a model of OpenCV's.";
          case LIST_PEOPLE -> "'list' shows the names and, with a name, the faces' numbers.";
          case MOVE_FACE -> "'move' does that.";
          case IGNORE_TAGS -> "--no-tags goes by the path.";
          case TRAIN -> "'train' writes a model.";
          case TRAIN_EIGENFACES -> "Use 'train --recipe eigenfaces' for that.";
          case NAME_LABEL_COLUMN -> "--label names the column.";
          case PROJECT_TABLE -> "'project' takes one.";
          case ALLOW_MEMORY -> "JAVA_OPTS=-Xmx16g gives it 16 GB.";
          case GET_NETWORKS -> "Run 'facespace networks get' or 'facespace networks add FOLDER'.";
          case GET_SFACE ->
              "Run 'facespace networks get sface' or 'facespace networks add FOLDER'.";
          case ADD_NETWORKS -> "Run 'facespace networks add FOLDER' for that.";
          case UPDATE_ALBUM -> "'cluster' updates it.";
          case NAME_ALBUM_INDEX -> "--gallery names one.";
          case SHOW_ALBUM -> "'album show' lists the numbers.";
          case SUGGEST -> "'album suggest' lists them.";
          case NAME_FACE -> "Use 'album name --face' for that.";
          case REJECT_FACE -> "'album reject' does that.";
          case DROP_ALBUM -> "'album drop' does that.";
        };
  }

  /** What the user may not expect of a fit, and then the flags that help. */
  public static List<String> notes(Model model) {
    List<String> notes = new ArrayList<>(model.notes());
    if (model.members().isEmpty()) {
      notes.add("'enroll --model' makes a gallery that uses this model.");
    }
    aboutThresholds(model).ifPresent(notes::add);
    return notes;
  }

  /** The flag that helps if the model's thresholds are only a guess. */
  public static Optional<String> aboutThresholds(Model model) {
    return model
        .fitted()
        .calibration()
        .warning()
        .map(guessed -> "--strangers takes photos of other people to set the thresholds by.");
  }
}
