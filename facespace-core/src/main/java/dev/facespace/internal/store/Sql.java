package dev.facespace.internal.store;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * One connection's statements, with every value bound as a parameter; an empty {@link Optional} is
 * NULL. Not thread-safe.
 */
final class Sql implements AutoCloseable {
  /** Reads the current row. */
  @FunctionalInterface
  interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  /** A failed statement, on its way to {@link Database}, which explains it. */
  static final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final SQLException reason;

    Failure(SQLException reason) {
      super(reason);
      this.reason = reason;
    }
  }

  private final Connection connection;
  private final Map<String, PreparedStatement> prepared = new HashMap<>();

  Sql(Connection connection) {
    this.connection = connection;
  }

  /** Runs a statement that returns no rows, and tells how many it changed. */
  int run(String statement, Object... values) {
    try {
      return bind(statement, values).executeUpdate();
    } catch (SQLException e) {
      throw new Failure(e);
    }
  }

  /** Runs any number of statements that take no values, and ignores the rows that they give. */
  void script(String statements) {
    try (Statement once = connection.createStatement()) {
      once.executeUpdate(statements);
    } catch (SQLException e) {
      throw new Failure(e);
    }
  }

  <T> void each(String query, RowReader<T> reader, Consumer<T> sink, Object... values) {
    try (ResultSet rows = bind(query, values).executeQuery()) {
      while (rows.next()) {
        sink.accept(reader.read(rows));
      }
    } catch (SQLException e) {
      throw new Failure(e);
    }
  }

  <T> List<T> list(String query, RowReader<T> reader, Object... values) {
    List<T> all = new ArrayList<>();
    each(query, reader, all::add, values);
    return all;
  }

  <T> Optional<T> first(String query, RowReader<T> reader, Object... values) {
    return list(query, reader, values).stream().findFirst();
  }

  /** The single number that a query gives, or 0 if it gives none. */
  long number(String query, Object... values) {
    return first(query, row -> row.getLong(1), values).orElse(0L);
  }

  /** The first column of a query's rows. */
  List<Long> numbers(String query, Object... values) {
    return list(query, row -> row.getLong(1), values);
  }

  boolean exists(String query, Object... values) {
    return number("SELECT EXISTS (" + query + ")", values) != 0;
  }

  private PreparedStatement bind(String text, Object... values) throws SQLException {
    PreparedStatement statement = prepared.get(text);
    if (statement == null) {
      statement = connection.prepareStatement(text);
      prepared.put(text, statement);
    }
    for (int i = 0; i < values.length; i++) {
      Object value = values[i];
      statement.setObject(i + 1, value instanceof Optional<?> maybe ? maybe.orElse(null) : value);
    }
    return statement;
  }

  /** Closes the connection, which rolls back whatever was not committed. */
  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw new Failure(e);
    }
  }
}
