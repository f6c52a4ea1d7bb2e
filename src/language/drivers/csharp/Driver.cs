// Reads a method's arguments or a class's calls, makes the calls and prints the results as JSON.
// Usage: CLASS ROUTINE...
// It keeps to C# 7, which Mono knows. Its usings are inside its namespace, where they win over a student's own types.
namespace adjudge_driver_
{
    using System;
    using System.IO;
    using System.Linq;
    using System.Reflection;
    using System.Text;

    static class Driver
    {
        const int MostFlushedCalls = 1000;

        /// <summary>Sends what the student prints to stderr.</summary>
        public static void Start()
        {
            Console.SetOut(Console.Error);
        }

        /// <summary>The function is null unless it is local to top-level statements, where no name can find it.</summary>
        public static void Run(Delegate function)
        {
            string[] arguments = Environment.GetCommandLineArgs();
            var routines = new Routine[arguments.Length - 2];
            for (int index = 0; index < routines.Length; index++)
            {
                routines[index] = new Routine(arguments[index + 2]);
            }
            var input = new Input();
            var output = new StreamWriter(Console.OpenStandardOutput(), new UTF8Encoding(false), 1 << 16);
            try
            {
                if (routines.Length > 1)
                {
                    MakeCalls(FindClass(arguments[1], routines), routines, input, output);
                }
                else
                {
                    Type owner = function == null ? FindClass(arguments[1], routines) : null;
                    CallFunction(owner, function, routines[0], input, output);
                }
            }
            catch (TargetInvocationException failure)
            {
                Fail(failure.InnerException);
            }
            catch (AggregateException failure)
            {
                Fail(failure.InnerException);
            }
            catch (MissingMemberException failure)
            {
                Fail(failure);
            }
            output.Write('\n');
            output.Flush();
            // Top-level statements may follow.
            Environment.Exit(0);
        }

        /// <summary>Ends with the exception as the runtime would show it, but for the frames of reflection.</summary>
        static void Fail(Exception failure)
        {
            string[] machinery = { "System.Reflection.", "System.RuntimeMethodHandle.", "System.RuntimeType.", "InvokeStub_" };
            var lines = failure.ToString().Split('\n').Where(line => !machinery.Any(line.Contains));
            Console.Error.WriteLine("Unhandled exception. " + string.Join("\n", lines));
            Environment.Exit(1);
        }

        /// <summary>Where the parser lost a namespace around the class, its own name has to do.</summary>
        static Type FindClass(string name, Routine[] routines)
        {
            Type found = null;
            foreach (Type type in typeof(Driver).Assembly.GetTypes())
            {
                string own = type.FullName.Replace('+', '.').Split('`')[0];
                bool isAlike = own.EndsWith("." + name, StringComparison.Ordinal) && type.Namespace != typeof(Driver).Namespace;
                if (own == name ? found == null || !type.IsGenericType : found == null && isAlike)
                {
                    found = type;
                }
            }
            if (found == null)
            {
                throw new MissingMemberException("the class " + name + " is missing");
            }
            return found.IsGenericTypeDefinition ? found.MakeGenericType(Routine.ItemTypes(found.GetGenericArguments(), routines)) : found;
        }

        /// <summary>The result of an <c>async</c> method, and any other as it is.</summary>
        static object Awaited(object returned)
        {
            var task = returned as System.Threading.Tasks.Task;
            task?.Wait();
            return task == null ? returned : task.GetType().GetProperty("Result")?.GetValue(task);
        }

        static void CallFunction(Type owner, Delegate function, Routine routine, Input input, TextWriter output)
        {
            MethodBase target = function == null ? routine.Find(owner, false) : function.Method;
            object[] values = routine.ReadArguments(target, input);
            object instance = function != null ? function.Target : target.IsStatic ? null : Activator.CreateInstance(owner, true);
            object returned = Awaited(target.Invoke(instance, values));
            bool isInPlace = routine.Result.Leaf == "void";
            Shape shape = isInPlace ? routine.Parameters[0] : routine.Result;
            Output.Show(isInPlace ? values[0] : returned, shape.Leaf, shape.Depth, output);
        }

        static void MakeCalls(Type owner, Routine[] routines, Input input, TextWriter output)
        {
            var byLabel = new System.Collections.Generic.Dictionary<string, Routine>();
            foreach (Routine routine in routines)
            {
                byLabel[routine.Label] = routine;
            }
            long count = input.ReadInteger();
            object instance = null;
            for (long number = 0; number < count; number++)
            {
                output.Write(number > 0 ? ',' : '[');
                // What has been printed tells the judge which call crashed.
                if (count <= MostFlushedCalls)
                {
                    output.Flush();
                }
                Routine routine = byLabel[input.ReadWord()];
                object returned = null;
                if (number > 0)
                {
                    MethodBase method = routine.Find(owner, false);
                    returned = Awaited(method.Invoke(instance, routine.ReadArguments(method, input)));
                }
                else if (owner.IsValueType && routine.Parameters.Length == 0)
                {
                    instance = Activator.CreateInstance(owner);
                }
                else
                {
                    var constructor = (ConstructorInfo)routine.Find(owner, true);
                    instance = constructor.Invoke(routine.ReadArguments(constructor, input));
                }
                Output.Show(returned, routine.Result.Leaf, routine.Result.Depth, output);
            }
            output.Write(']');
        }
    }
}
