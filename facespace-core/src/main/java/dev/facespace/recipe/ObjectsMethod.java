package dev.facespace.recipe;

/** The {@code objects} recipe. */
final class ObjectsMethod extends LocalMethod {
  ObjectsMethod(Settings settings) {
    super(settings);
  }

  @Override
  public Purpose purpose() {
    return Purpose.KINDS_OF_PICTURE;
  }
}
