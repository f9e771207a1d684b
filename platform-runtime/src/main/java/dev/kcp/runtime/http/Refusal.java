package dev.kcp.runtime.http;

import com.sun.net.httpserver.HttpExchange;

/** A request that gets an error status, with one line on why. */
final class Refusal extends RuntimeException {
    final int status;

    Refusal(int status, String message) {
        super(message);
        this.status = status;
    }

    /** Refuses a request with any other method. */
    static void unless(String method, HttpExchange exchange) {
        if (!exchange.getRequestMethod().equals(method)) {
            throw wrongMethod(method);
        }
    }

    static Refusal wrongMethod(String right) {
        return new Refusal(405, "this route takes " + right);
    }
}
