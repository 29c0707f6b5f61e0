package dev.catalogascode.iceberg;

import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.rest.RESTCatalogAdapter;
import org.apache.iceberg.rest.RESTCatalogServlet;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.ee10.servlet.ServletHolder;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;

/**
 * Iceberg's own REST server, started once on loopback, in front of whichever catalog a test has.
 */
final class RestServer extends HttpServlet {
  static final RestServer SHARED = new RestServer();
  static final String URI = start();

  private static final long serialVersionUID = 1L;

  /** Stands between the client and the server. */
  interface Gate {
    void pass(HttpServletRequest request, HttpServletResponse response, HttpServlet server)
        throws IOException, ServletException;
  }

  final transient List<String> requests = new CopyOnWriteArrayList<>();
  transient volatile Gate gate;
  private transient volatile RESTCatalogServlet real;

  private static String start() {
    Server server = new Server(new InetSocketAddress("127.0.0.1", 0));
    ServletContextHandler context = new ServletContextHandler();
    context.addServlet(new ServletHolder(SHARED), "/*");
    server.setHandler(context);
    try {
      server.start();
    } catch (Exception e) {
      throw new IllegalStateException("The REST server did not start", e);
    }
    return "http://127.0.0.1:" + ((ServerConnector) server.getConnectors()[0]).getLocalPort();
  }

  void serve(Catalog catalog) {
    real = new RESTCatalogServlet(new RESTCatalogAdapter(catalog));
    gate = (request, response, server) -> server.service(request, response);
    requests.clear();
  }

  /** Ends the connection with no answer. */
  static void hangUp(HttpServletRequest request) {
    ServletContextRequest.getServletContextRequest(request)
        .getConnectionMetaData()
        .getConnection()
        .getEndPoint()
        .close();
  }

  @Override
  protected void service(HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException {
    requests.add(
        request.getMethod() + " " + request.getRequestURI() + "?" + request.getQueryString());
    gate.pass(request, response, real);
  }
}
