package dev.facespace.recipe;

import dev.facespace.image.Image;
import dev.facespace.internal.Attempt;
import dev.facespace.internal.Parallel;
import dev.facespace.internal.model.OneFacePerName;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Identifies the faces in many files, on all cores and in flat memory. */
public final class Survey {
  /** Files that one worker takes at a time, so that their faces share matrix products. */
  private static final int MOST_FILES = 32;

  /**
   * What one file showed.
   *
   * @param faces none if it shows no face, or could not be read
   * @param error why it could not be read
   */
  public record Result(Path file, List<Identification> faces, Optional<String> error) {}

  private Survey() {}

  /** Hands over a result for each file, in order, on the calling thread. */
  public static void identify(Model model, List<Path> files, Query query, Consumer<Result> sink) {
    identify(model, files, query, Function.identity(), sink);
  }

  /** The same, with more work on each result, which {@code finish} does on the workers. */
  public static <T> void identify(
      Model model, List<Path> files, Query query, Function<Result, T> finish, Consumer<T> sink) {
    model.recipe().requireNetwork("This model");
    inBatches(
        files,
        batch -> identifyFiles(model, batch, query).stream().map(finish).toList(),
        all -> all.forEach(sink));
  }

  static List<List<Identification>> identify(Model model, List<Image> pictures, Query query) {
    List<List<Identification>> answers = new ArrayList<>();
    inBatches(
        pictures,
        batch -> together(model, batch.stream().map(model.recipe()::specimens).toList(), query),
        answers::addAll);
    return answers;
  }

  private static <T, R> void inBatches(List<T> items, Function<List<T>, R> work, Consumer<R> sink) {
    if (items.size() == 1) {
      // On the calling thread, one picture's own work is shared among the cores.
      sink.accept(work.apply(items));
      return;
    }
    int size = Math.max(1, Math.min(MOST_FILES, items.size() / (4 * Parallel.THREADS)));
    Parallel.stream(
        IntStream.iterate(0, from -> from < items.size(), from -> from + size)
            .mapToObj(from -> items.subList(from, Math.min(from + size, items.size())))
            .toList(),
        work,
        sink);
  }

  private static List<Result> identifyFiles(Model model, List<Path> files, Query query) {
    List<Attempt<List<Specimen>>> read =
        files.stream().map(file -> Attempt.of(() -> model.recipe().specimens(file))).toList();
    List<List<Identification>> answers =
        together(model, read.stream().map(one -> one.result().orElse(List.of())).toList(), query);
    return IntStream.range(0, files.size())
        .mapToObj(
            i ->
                new Result(
                    files.get(i), answers.get(i), read.get(i).error().map(Throwable::getMessage)))
        .toList();
  }

  /** Identifies several pictures' faces at once, and deals the answers back to the pictures. */
  private static List<List<Identification>> together(
      Model model, List<List<Specimen>> pictures, Query query) {
    Iterator<Identification> answers =
        model.identify(pictures.stream().flatMap(List::stream).toList(), query).iterator();
    return pictures.stream()
        .map(own -> OneFacePerName.among(own.stream().map(face -> answers.next()).toList(), query))
        .toList();
  }
}
