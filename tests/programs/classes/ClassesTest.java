public class ClassesTest {
    public String testInheritance() {
        Derived derived = new Derived(5);
        derived.start();
        return derived.greet() + derived.both() + derived.log + ((Base) derived).hidden;
    }

    public String testPoints() {
        Point first = new Point();
        Point second = new Point();
        second.setX(9);
        return first.where() + second.where() + second.clone().where();
    }

    public String testReflection() throws ReflectiveOperationException {
        return Point.class.getMethod("where").getName();
    }

    public String testClient() {
        Client client = new Client();
        return client.types(new Derived(), new Derived()) + client.made() + client.assigns(new Point(), new Point())
                + client.same("a", new String("a")) + client.shown() + client.share(1, 0);
    }
}
