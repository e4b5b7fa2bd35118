package dev.facespace.internal.cli;

import dev.facespace.detect.Face;
import dev.facespace.gallery.Gallery;
import dev.facespace.image.Image;
import dev.facespace.internal.model.PhotoTrainer;
import dev.facespace.internal.output.Answers;
import dev.facespace.internal.output.Json;
import dev.facespace.internal.output.Marks;
import dev.facespace.internal.output.Messages;
import dev.facespace.internal.output.Words;
import dev.facespace.recipe.Identification;
import dev.facespace.recipe.Intake;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Query;
import dev.facespace.recipe.Specimen;
import dev.facespace.recipe.Survey;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "identify",
    description = "Name the faces in pictures, or say that they are unknown.",
    footer = {
      "%nExamples:",
      "  facespace identify people.faces party.jpg",
      "  facespace identify known/ photos/ --annotate marked/",
      "  facespace identify people.faces photos/ --format json --top 5"
    })
final class IdentifyCommand extends Subcommand {
  private static final String COLUMNS =
      "file "
          + Output.BOX
          + " verdict name score candidate=candidates.0.name strangerChance nearest view";

  @Parameters(
      index = "0",
      paramLabel = "GALLERY",
      description = "A gallery, a model, or a folder or list of known people.")
  private Path known = Path.of("");

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "PICTURE",
      description = "Files, or folders to search.")
  private List<Path> pictures = new ArrayList<>();

  @Option(names = "--top", paramLabel = "N", description = "List N candidates. Default: 3.")
  private int top = Query.DEFAULT.top();

  @Mixin private RateOption rate = new RateOption();

  @Option(
      names = "--strangers",
      paramLabel = "SOURCE",
      description = "Photos of other people to set the thresholds by, for this run.")
  private List<Path> strangers = new ArrayList<>();

  @Option(
      names = "--expressions",
      paramLabel = "GALLERY",
      description = "Add each face's expression, from a gallery of expressions.")
  private @Nullable Path expressions;

  @Option(names = "--annotate", paramLabel = "FOLDER", description = "Write marked copies here.")
  private @Nullable Path annotate;

  @Mixin private RecipeOptions options = new RecipeOptions();

  /** A file's answers, with an expression for each face if they were asked for. */
  private record Answer(Survey.Result result, List<Identification> expressions) {}

  private Identities identities = Identities.NONE;
  private int answered;
  private int failed;

  @Override
  void run() {
    Query query = rate.query().withTop(top);
    List<Path> files = Inputs.pictures(pictures, console);
    List<Path> others = Inputs.unnamed(strangers, console);
    if (Inputs.isSource(known)) {
      Model model =
          new PhotoTrainer(options.recipe())
              .train(Inputs.sources(List.of(known), console), others, console);
      model.notes().forEach(console::note);
      identify(model, files, query);
    } else if (others.isEmpty() && Inputs.isModel(known)) {
      identify(options.applyTo(Inputs.model(known, console), known), files, query);
    } else {
      try (Gallery gallery = Inputs.gallery(known, console)) {
        identities =
            gallery.refitsToEveryFace() ? Identities.of(gallery) : Identities.onDemand(gallery);
        identify(options.applyTo(model(gallery, others), known), files, query);
      }
    }
  }

  private void identify(Model model, List<Path> files, Query query) {
    Messages.aboutThresholds(model).ifPresent(console::note);
    Optional<Model> moods =
        Optional.ofNullable(expressions).map(file -> Inputs.model(file, console));
    Optional<OutputFolder> copies = OutputFolder.ifAsked(annotate, files);
    Output.Lines lines =
        output.open(
            identities.columns(COLUMNS + (moods.isEmpty() ? "" : " expression") + " message"));
    Survey.identify(
        model,
        files,
        query,
        result -> finish(result, moods, copies),
        answer -> {
          print(lines, answer);
          console.report("Identifying", ++answered, files.size());
        });
    nothingDone = failed == files.size();
  }

  private Model model(Gallery gallery, List<Path> others) {
    if (others.isEmpty() || gallery.identities().isEmpty()) {
      return gallery.modelOrEmpty();
    }
    List<Specimen> faces = new Intake(options.finding(gallery.recipe())).strangers(others, console);
    return gallery.model(faces.stream().map(Specimen::appearance).toList());
  }

  private static Answer finish(
      Survey.Result result, Optional<Model> moods, Optional<OutputFolder> copies) {
    if (result.error().isPresent() || (moods.isEmpty() && copies.isEmpty())) {
      return new Answer(result, List.of());
    }
    Image picture = Image.read(result.file());
    List<Face> faces = result.faces().stream().map(Identification::face).toList();
    copies.ifPresent(
        f -> f.write(result.file(), "-named.jpg", Marks.named(picture, result.faces())));
    Query nearest = Query.DEFAULT.withFalseAcceptRate(1);
    return new Answer(
        result, moods.map(m -> m.identify(picture, faces, nearest)).orElse(List.of()));
  }

  private void print(Output.Lines lines, Answer answer) {
    Survey.Result result = answer.result();
    String file = result.file().toString();
    if (result.error().isPresent()) {
      failed++;
      lines.addError(file, result.error().orElseThrow());
    } else if (result.faces().isEmpty()) {
      lines.add(Answers.noFace(file), file + "  no-face");
    }
    for (int i = 0; i < result.faces().size(); i++) {
      Identification found = result.faces().get(i);
      Json line = identities.addTo(Answers.identification(file, found), found.name());
      String text = Words.place(file, found.face()) + "  " + Words.identification(found);
      text += identities.keyOf(found.name());
      if (!answer.expressions().isEmpty()) {
        String expression = answer.expressions().get(i).candidates().get(0).name();
        line.put("expression", expression);
        text += "  " + expression;
      }
      lines.add(line, text);
    }
  }
}
