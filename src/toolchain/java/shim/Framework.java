package mutagram;

/** One generation of JUnit. */
interface Framework {
    /** Runs a class's tests, or only the one with the key {@code only} if that is not null. */
    void run(Class<?> type, String only, Listener listener) throws Exception;

    /** All invocations of a parameterised test share one key and one name. */
    interface Listener {
        /** Whether the project's own build runs the test of this name. */
        boolean includes(String name);

        void started(String key, String name);

        void finished();

        void failed(Throwable cause);

        boolean hasFailed();
    }

    /** {@code Class#method}, without parameters or an invocation's number. */
    static String name(String type, String method) {
        int end = 0;
        while (end < method.length() && "([{".indexOf(method.charAt(end)) < 0) {
            end++;
        }
        return type + "#" + method.substring(0, end);
    }
}
