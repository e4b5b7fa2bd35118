package dev.facespace.gallery;

import dev.facespace.FacespaceException;
import dev.facespace.image.Image;
import dev.facespace.internal.Hint;
import dev.facespace.linalg.Matrix;
import dev.facespace.recipe.Member;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.PictureSpace;
import dev.facespace.recipe.Query;
import dev.facespace.recipe.Recipe;
import dev.facespace.recipe.Specimen;
import dev.facespace.subspace.Pca;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;

/**
 * The eigenfaces in which to rebuild new faces for a gallery or a model, and the picture of a
 * face's nearest match. Thread-safe.
 */
public final class Rebuilder {

  /** As the {@code eigenfaces} recipe keeps. */
  private static final double USUAL_VARIANCE = 0.9;

  /** The known face that a probe is most like, be it the same person or not. */
  public record Match(String name, Image picture) {}

  private final Model model;
  private final PictureSpace space;
  private final Function<Member, Image> pictures;

  private Rebuilder(Model model, PictureSpace space, Function<Member, Image> pictures) {
    this.model = model;
    this.space = space;
    this.pictures = pictures;
  }

  /**
   * With the gallery's own eigenfaces if it has enough, and otherwise with some that are fitted to
   * its crops.
   *
   * @param components how many are needed; if empty, any number of its own, or 90% of the variance
   */
  public static Rebuilder of(Gallery gallery, OptionalInt components) {
    Model model = gallery.model();
    Pca pca =
        components.isPresent()
            ? Pca.withComponents(components.getAsInt())
            : Pca.keepingVariance(USUAL_VARIANCE);
    PictureSpace space =
        PictureSpace.eigenfacesOf(model)
            .filter(own -> gallery.hasFixedModel() || own.components() >= components.orElse(0))
            .orElseGet(() -> FaceSpace.of(gallery).eigenfaces(pca));
    return new Rebuilder(
        model, space, face -> Image.decode(gallery.crop(face.id()), gallery.file().toString()));
  }

  /**
   * With a model's own eigenfaces. It keeps no pictures, so a match is rebuilt from its template.
   *
   * @param file where the model was stored, for messages
   * @throws FacespaceException if the model is not a single space of eigenfaces
   */
  public static Rebuilder of(Model model, Path file) {
    PictureSpace space =
        PictureSpace.eigenfacesOf(model)
            .orElseThrow(
                () ->
                    new FacespaceException(
                        file
                            + " holds no single space of eigenfaces. Give a gallery, or train the eigenfaces recipe.",
                        Hint.TRAIN_EIGENFACES));
    Matrix templates = model.templates().orElseThrow();
    List<Member> members = model.members();
    return new Rebuilder(model, space, face -> space.picture(templates.row(members.indexOf(face))));
  }

  /** The recipe by which to cut out the faces. */
  public Recipe recipe() {
    return model.recipe();
  }

  public PictureSpace space() {
    return space;
  }

  /** The match by the recipe's own measure, in grey. */
  public Match nearest(Specimen face) {
    Member nearest =
        model
            .identify(List.of(face), Query.DEFAULT.withTop(1))
            .get(0)
            .candidates()
            .get(0)
            .nearest();
    return new Match(nearest.name(), pictures.apply(nearest).toGrey());
  }
}
