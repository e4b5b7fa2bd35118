package dev.facespace.recipe;

import dev.facespace.FacespaceException;
import dev.facespace.detect.Face;
import dev.facespace.image.Image;
import dev.facespace.internal.Hint;
import dev.facespace.internal.Internal;
import dev.facespace.internal.Lazy;
import dev.facespace.internal.Parallel;
import dev.facespace.internal.method.Method;
import dev.facespace.internal.names.Labels;
import dev.facespace.internal.photo.MainFace;
import dev.facespace.internal.synthetic.SyntheticHeads;
import dev.facespace.internal.threshold.Calibrator;
import dev.facespace.internal.threshold.Cohort;
import dev.facespace.internal.threshold.EnrolledPeople;
import dev.facespace.internal.threshold.ImpostorSource;
import dev.facespace.internal.threshold.Impostors;
import dev.facespace.linalg.Matrix;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * Compares faces with no training, as verification, albums, tracks and {@linkplain Template
 * templates} need. Each face has a signature, a unit vector. The similarity of two is their cosine,
 * lowered where face space is crowded, and a model of impostors tells how often different people
 * reach it. A {@link Model} judges by the same signatures if they come from a network, or if its
 * people are few. Thread-safe.
 */
public final class Likeness {
  /** Synthetic heads enough for 276 pairs, from which a tenth can be read. */
  private static final int HEADS = 24;

  /**
   * A gallery of one allows for relatives. One claim is held to the rate itself, on pairs from LFW.
   */
  private static final double ONE_CLAIM = 0.25;

  private final Recipe recipe;
  private final Method.Signature signature;
  private final ImpostorSource source;
  private final Supplier<String> network = new Lazy<>(this::nameNetwork);

  private Likeness(Recipe recipe, ImpostorSource source) {
    this.recipe = recipe;
    this.signature = recipe.method().signature();
    this.source = source;
  }

  /**
   * With the built-in impostors. A network that has none is shown synthetic heads, which are much
   * alike.
   */
  Likeness(Recipe recipe) {
    this.recipe = recipe;
    signature = recipe.method().signature();
    Optional<String> builtIn = signature.impostors();
    source =
        builtIn.isPresent()
            ? new ImpostorSource(
                ImpostorSource.Kind.BUILT_IN,
                () -> Impostors.builtIn(builtIn.get(), recipe.findsFaces()))
            : new ImpostorSource(
                ImpostorSource.Kind.GUESSED,
                new Lazy<>(() -> Impostors.fromLookAlikes(signatures(heads(recipe)))));
  }

  private static List<Appearance> heads(Recipe recipe) {
    return Parallel.map(
        HEADS,
        person -> {
          Image head = SyntheticHeads.of(1).picture(person, 0);
          return recipe.specimen(head, Face.whole(head)).appearance();
        });
  }

  /** A unit vector for each face, which can be stored. */
  public Matrix signatures(List<Appearance> faces) {
    float[][] rows = new float[faces.size()][];
    Parallel.forEach(
        rows.length,
        i -> rows[i] = signature.of().apply(faces.get(i).features(), faces.get(i).thumbnail()));
    return Matrix.of(rows).withUnitRows();
  }

  /**
   * The similarity of each of some signatures, a row each, to each of some others. It is at most 1.
   */
  public Matrix similarities(Matrix signatures, Matrix others) {
    return impostors().similarities(signatures, others);
  }

  /** The share of strangers who would be this similar to at least one of so many photos. */
  public double strangerChance(double similarity, int photos) {
    // One person's photos are alike, so each further one is less than a new try.
    return impostors().chance(Impostors.closeness(similarity), Math.pow(photos, 0.8));
  }

  /** Compares a face with some photos of one person. */
  public Verification verify(Appearance face, List<Appearance> person, double falseAcceptRate) {
    return verify(signatures(List.of(face)), signatures(person), falseAcceptRate);
  }

  /**
   * The same for templates.
   *
   * @throws FacespaceException if another network or other settings made one of them
   */
  public Verification verify(Template face, List<Template> person, double falseAcceptRate) {
    return verify(vectors(List.of(face)), vectors(person), falseAcceptRate);
  }

  private Verification verify(Matrix probe, Matrix own, double falseAcceptRate) {
    Query query = new Query(1, falseAcceptRate);
    if (own.rows() == 0) {
      throw new IllegalArgumentException(
          "There is no face of the person to compare with. Give at least one.");
    }
    EnrolledPeople.NearestPeople found =
        new EnrolledPeople(impostors(), own, Labels.sorted(new int[own.rows()]), ONE_CLAIM)
            .search(probe, query.top())
            .get(0);
    return new Verification(
        found.chance() <= falseAcceptRate,
        1 - found.best().distance(),
        found.chance(),
        found.best().row());
  }

  /**
   * The template of the face in a picture; of several, of the one that is clearly its subject.
   *
   * @throws NoFaceException if it shows none
   * @throws SeveralFacesException if none is clearly the subject
   */
  public Template template(Image picture) {
    List<Face> faces = recipe.find(picture);
    if (faces.isEmpty()) {
      throw new NoFaceException("The picture");
    }
    String unclear =
        "The picture shows %d faces and none is clearly its subject. Crop it, or choose one.";
    return template(
        picture,
        MainFace.clear(faces, picture.size())
            .orElseThrow(() -> new SeveralFacesException(unclear.formatted(faces.size()), faces)));
  }

  /** The template of a face that {@link Recipe#find} or your own detector has found. */
  public Template template(Image picture, Face face) {
    return Template.of(
        network(), signatures(List.of(recipe.specimen(picture, face).appearance())).row(0));
  }

  /** Prepares people's templates, under your own keys, for identifying. */
  public <K> Roster<K> roster(Map<K, ? extends Collection<Template>> people) {
    return roster(people, List.of());
  }

  /** The same, with templates of other people that help to set the thresholds. */
  public <K> Roster<K> roster(
      Map<K, ? extends Collection<Template>> people, List<Template> strangers) {
    return new Roster<>(this, people, strangers);
  }

  /**
   * What these templates are made by: the network or the recipe, and a digest of the settings that
   * shape them.
   *
   * @throws FacespaceException if the default recipe lacks its network. Stored templates could
   *     never move up to it, as a gallery does.
   */
  public String network() {
    return network.get();
  }

  /** How many values a template has. This runs the network once. */
  public int length() {
    Image head = SyntheticHeads.of(1).picture(0, 0);
    return template(head, Face.whole(head)).vector().length;
  }

  private String nameNetwork() {
    if (recipe.isWithoutNetwork()) {
      throw new FacespaceException(
          "Templates need dlib's ResNet, which is missing. Allow the download, or add a copy from a folder.",
          Hint.GET_NETWORKS);
    }
    if (!recipe.namesPeople()) {
      throw new FacespaceException(
          "The %s recipe does not tell people apart, so it has no templates. Choose a recipe for people."
              .formatted(recipe.name()));
    }
    String name =
        signature.isEmbedding()
            ? recipe.network().map(Object::toString).orElse("onnx")
            : recipe.name();
    return name + "-" + DigestUtils.sha256Hex(recipe.featureKey()).substring(0, 8);
  }

  /** The templates' values, a row each, if they are this network's. */
  Matrix vectors(List<Template> templates) {
    for (Template template : templates) {
      if (!template.network().equals(network())) {
        throw new FacespaceException(
            "A template of %s cannot be compared with those of %s. Use the network and settings that made it, or make it again from its picture."
                .formatted(template.network(), network()));
      }
    }
    return Matrix.of(templates.stream().map(Template::vector).toArray(float[][]::new))
        .withUnitRows();
  }

  @Internal
  public Calibrator calibrator(Labels people) {
    return new Calibrator(recipe.method(), source, recipe.findsFaces(), people);
  }

  /** Whether a model of impostors is built in or has been fitted. If not, few faces get a name. */
  public boolean knowsStrangers() {
    return source.kind() != ImpostorSource.Kind.GUESSED;
  }

  /** See {@code ImpostorSource.fittedTo}. */
  @Internal
  public Likeness fittedTo(Supplier<Cohort> people, List<Appearance> strangers) {
    return with(source.fittedTo(people, () -> signatures(strangers)));
  }

  @Internal
  public Impostors impostors() {
    return source.impostors().get();
  }

  Likeness with(ImpostorSource other) {
    return new Likeness(recipe, other);
  }
}
