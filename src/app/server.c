#include "app/server.h"

#include "base/system.h"
#include "base/words.h"

#include <microhttpd.h>
#include <stdatomic.h>
#include <string.h>

#ifndef _WIN32
#include <netinet/in.h>
#endif

enum {
    KEY_BYTES = 16,
    MOST_BODY_BYTES = 16 << 20, // of anything but a video
    MOST_CONNECTIONS = 64,
    CONNECTION_BYTES = 1 << 20,
    IDLE_CONNECTION_S = 60,
    // An open page asks for news every second, and a reload takes a moment.
    DESERTED_AFTER_US = 8 * G_USEC_PER_SEC,
};

struct server {
    struct app *app;
    struct MHD_Daemon *daemon;
    char *root; // "/KEY/"
    char *host, *origin, *address;
    atomic_bool ready; // the names above are set
    atomic_bool has_had_page;
    atomic_int open_requests;
    atomic_llong heard_at_us;
};

static const char *header_of(struct MHD_Connection *connection, const char *name)
{
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

// Takes as long whichever letter is wrong.
static bool has_key(const struct server *server, const char *url)
{
    size_t length = strlen(server->root);
    if (strlen(url) < length)
        return false;
    int difference = 0;
    for (size_t i = 0; i < length; i++)
        difference |= url[i] ^ server->root[i];
    return difference == 0;
}

// The key keeps out other users, the Host a site whose name leads here, and the Origin any other
// page that would change something.
static bool is_allowed(const struct server *server, struct MHD_Connection *connection,
                       const char *url, const char *method)
{
    return server->ready && has_key(server, url) &&
           g_strcmp0(header_of(connection, MHD_HTTP_HEADER_HOST), server->host) == 0 &&
           (g_str_equal(method, MHD_HTTP_METHOD_GET) ||
            (g_str_equal(method, MHD_HTTP_METHOD_POST) &&
             g_strcmp0(header_of(connection, MHD_HTTP_HEADER_ORIGIN), server->origin) == 0));
}

static enum MHD_Result send_bytes(struct MHD_Connection *connection, unsigned status,
                                  const char *type, const void *bytes, size_t size)
{
    struct MHD_Response *response =
        MHD_create_response_from_buffer(size, (void *)bytes, MHD_RESPMEM_MUST_COPY);
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, type);
    MHD_add_response_header(response, MHD_HTTP_HEADER_CACHE_CONTROL, "no-store");
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    MHD_add_response_header(response, "X-Frame-Options", "DENY");
    MHD_add_response_header(response, "Referrer-Policy", "same-origin");
    enum MHD_Result result = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result refuse(struct MHD_Connection *connection, unsigned status,
                              const char *reason)
{
    g_autofree char *text = words_printable(reason);
    return send_bytes(connection, status, "text/plain; charset=utf-8", text, strlen(text));
}

static enum MHD_Result add_to_query(void *query, enum MHD_ValueKind kind G_GNUC_UNUSED,
                                    const char *key, const char *value)
{
    g_hash_table_insert(query, g_strdup(key), g_strdup(value));
    return MHD_YES;
}

static struct request *start_request(struct server *server, struct MHD_Connection *connection,
                                     const char *url, const char *method)
{
    struct request *request = g_new(struct request, 1);
    *request =
        (struct request){.changes = g_str_equal(method, MHD_HTTP_METHOD_POST),
                         .name = url + strlen(server->root),
                         .query = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                         .body = g_byte_array_new()};
    MHD_get_connection_values(connection, MHD_GET_ARGUMENT_KIND, add_to_query, request->query);
    if (request->changes && g_str_equal(request->name, ROUTE_UPLOAD))
        upload_start(&request->upload);
    server->open_requests++;
    if (g_str_equal(request->name, ROUTE_NEWS))
        server->has_had_page = true;
    return request;
}

static void end_request(void *context, struct MHD_Connection *connection G_GNUC_UNUSED,
                        void **state, enum MHD_RequestTerminationCode how G_GNUC_UNUSED)
{
    struct server *server = context;
    struct request *request = g_steal_pointer(state);
    if (!request)
        return;
    upload_free(&request->upload);
    g_hash_table_unref(request->query);
    g_byte_array_unref(request->body);
    g_free(request);
    server->heard_at_us = g_get_monotonic_time();
    server->open_requests--;
}

static bool take_body(struct request *request, const char *bytes, size_t size)
{
    if (request->upload.path)
        upload_take(&request->upload, bytes, size);
    else if (request->body->len + size <= MOST_BODY_BYTES)
        g_byte_array_append(request->body, (const guint8 *)bytes, size);
    else
        return false;
    return true;
}

// Called for the headers, for each piece of the body, and once more at the end.
static enum MHD_Result handle(void *context, struct MHD_Connection *connection, const char *url,
                              const char *method, const char *version G_GNUC_UNUSED,
                              const char *piece, size_t *piece_size, void **state)
{
    struct server *server = context;
    if (!*state) {
        if (!is_allowed(server, connection, url, method))
            return refuse(connection, MHD_HTTP_FORBIDDEN,
                          "Open the address that `jumpscope app` printed.");
        *state = start_request(server, connection, url, method);
        return MHD_YES;
    }
    if (*piece_size > 0) {
        size_t size = *piece_size;
        *piece_size = 0;
        return take_body(*state, piece, size) ? MHD_YES : MHD_NO;
    }
    struct failure failure = {0};
    struct reply reply = app_reply(server->app, *state, &failure);
    g_autoptr(GBytes) body = reply.body;
    return body ? send_bytes(connection, MHD_HTTP_OK, reply.type, g_bytes_get_data(body, NULL),
                             g_bytes_get_size(body))
                : refuse(connection, MHD_HTTP_BAD_REQUEST, failure.message);
}

// NULL if the system has no randomness to give.
static char *random_root(void)
{
    unsigned char key[KEY_BYTES];
    if (!system_random(key, sizeof key))
        return NULL;
    GString *root = g_string_new("/");
    for (size_t i = 0; i < sizeof key; i++)
        g_string_append_printf(root, "%02x", key[i]);
    return g_string_free(g_string_append_c(root, '/'), FALSE);
}

struct server *server_start(struct app *app, struct failure *failure)
{
    struct server *server = g_new0(struct server, 1);
    struct sockaddr_in here = {.sin_family = AF_INET, .sin_addr.s_addr = g_htonl(INADDR_LOOPBACK)};
    server->app = app;
    server->root = random_root();
    if (server->root)
        server->daemon = MHD_start_daemon(
            MHD_USE_AUTO_INTERNAL_THREAD | MHD_USE_THREAD_PER_CONNECTION, 0, NULL, NULL, handle,
            server, MHD_OPTION_SOCK_ADDR, &here, MHD_OPTION_NOTIFY_COMPLETED, end_request, server,
            MHD_OPTION_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS,
            MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_BYTES,
            MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_CONNECTION_S, MHD_OPTION_END);
    if (!server->daemon) {
        server_stop(server);
        fail_with(failure, STATUS_FILE,
                  "cannot listen on 127.0.0.1; let jumpscope do so, or use `jumpscope measure`");
        return NULL;
    }
    server->host = g_strdup_printf(
        "127.0.0.1:%d", MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_BIND_PORT)->port);
    server->origin = g_strconcat("http://", server->host, NULL);
    server->address = g_strconcat(server->origin, server->root, NULL);
    server->ready = true;
    return server;
}

void server_stop(struct server *server)
{
    if (server->daemon)
        MHD_stop_daemon(server->daemon);
    g_free(server->root);
    g_free(server->host);
    g_free(server->origin);
    g_free(server->address);
    g_free(server);
}

const char *server_address(const struct server *server)
{
    return server->address;
}

bool server_is_deserted(struct server *server)
{
    return server->has_had_page && server->open_requests == 0 &&
           g_get_monotonic_time() - server->heard_at_us > DESERTED_AFTER_US;
}
