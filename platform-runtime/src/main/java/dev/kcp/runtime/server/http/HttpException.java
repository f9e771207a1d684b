package dev.kcp.runtime.server.http;

import com.sun.net.httpserver.HttpExchange;

/** A request that gets an error status, with one line on why. */
final class HttpException extends RuntimeException {
    final int status;

    HttpException(int status, String message) {
        super(message);
        this.status = status;
    }

    /** Refuses a request with any other method. */
    static void requireMethod(String method, HttpExchange exchange) {
        if (!exchange.getRequestMethod().equals(method)) {
            throw wrongMethod(method);
        }
    }

    static HttpException wrongMethod(String right) {
        return new HttpException(405, "this route takes " + right);
    }
}
