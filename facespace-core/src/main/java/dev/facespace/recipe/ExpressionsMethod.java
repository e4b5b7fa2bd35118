package dev.facespace.recipe;

/** The {@code expressions} recipe. */
final class ExpressionsMethod extends LocalMethod {
  ExpressionsMethod(Settings settings) {
    super(settings);
  }

  @Override
  public Purpose purpose() {
    return Purpose.KINDS_OF_FACE;
  }
}
